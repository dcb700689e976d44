import type { VNode } from 'preact';
import { NO_WEIGHT } from '../../core/list/weights';
import { revealHidden, shorten } from '../../core/text/site-text';
import type { Judged } from '../../state/list/list';
import { Notice } from '../../ui/status';
import { useWorkbench } from '../model';

const OPTIONS_SHOWN = 5;

/** Asks where an export has numbers, but none that we know for visits. */
export function WeightQuestion({ info: { weight, weightOptions } }: Pick<Judged, 'info'>): VNode | null {
  const { settings, change } = useWorkbench().workspace;
  if (weight || weightOptions.length === 0 || settings.value.weight === NO_WEIGHT) return null;
  return (
    <Notice tone="muted">
      <div class="row">
        Which column counts clicks or visits?
        {[...weightOptions.slice(0, OPTIONS_SHOWN), { key: NO_WEIGHT, label: 'None' }].map(({ key, label }) => (
          <button type="button" onClick={() => change({ weight: key })}>
            {revealHidden(shorten(label, 40))}
          </button>
        ))}
        {weightOptions.length > OPTIONS_SHOWN && <span class="muted">The others are under Columns.</span>}
      </div>
    </Notice>
  );
}
