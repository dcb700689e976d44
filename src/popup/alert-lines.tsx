import type { VNode } from 'preact';
import type { Alert } from '../core/page/alerts';
import { plainText } from '../core/text/sentence';
import { Icon } from '../ui/icon';
import { usePage } from './model';

export function AlertLines({ alerts }: { alerts: readonly Alert[] }): VNode {
  const { show } = usePage();
  return (
    <>
      {alerts.map(({ kind, sentence, topic }) => (
        <button
          key={kind}
          type="button"
          class={`alert ${kind === 'arrival' ? 'muted' : 'warn'}`}
          title={plainText(sentence)}
          onClick={() => show(topic)}
        >
          <Icon name={kind === 'arrival' ? 'arrow' : 'alert'} />
          <span>{plainText(sentence)}</span>
        </button>
      ))}
    </>
  );
}
