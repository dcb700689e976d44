import type { VNode } from 'preact';
import { formatNumber } from '../../core/text/format';
import { hostOf } from '../../core/urls/web-url';
import type { Judged } from '../../state/list/list';
import { Fold, Folds } from '../../ui/fold';
import { IntendedList } from '../../ui/intended';
import { Code } from '../../ui/site-text';
import { SomeOf } from '../../ui/some-of';
import { useAsync } from '../../ui/use-async';
import { useWorkbench } from '../model';

interface Props {
  judged: Judged;
  bot: string;
}

function UnusedRules({ judged, bot }: Props): VNode {
  const { table, site } = useWorkbench();
  const { value, error } = useAsync((control) => table.unusedRules(bot, control), [judged, bot]);
  if (!value) return <p class="muted">{error ?? 'Looking…'}</p>;
  if (value.count === 0) return <p class="muted">Every rule that we have seen matches at least one URL.</p>;
  return (
    <div>
      <SomeOf items={value.rules} first={20}>
        {(shown) =>
          shown.map(({ origin, line, text }) => (
            <p>
              <Code text={text} limit={200} />{' '}
              <small>
                {origin !== site?.origin && `${hostOf(origin)}, `}line {line}
              </small>
            </p>
          ))
        }
      </SomeOf>
      {value.count > value.rules.length && <small>Only the first are listed, of {formatNumber(value.count)}.</small>}
    </div>
  );
}

/** The rules that no group stands for. */
export function RuleFolds(props: Props): VNode {
  const { intended, site } = useWorkbench();
  return (
    <>
      <Folds>
        <Fold title="Rules that match no URL" note="of the whole list">
          <UnusedRules {...props} />
        </Fold>
      </Folds>
      <IntendedList intended={intended} site={site?.origin} otherHosts={props.judged.info.hosts} />
    </>
  );
}
