import type { VNode } from 'preact';
import { optionsUrl, workbenchUrl } from '../platform/own-urls';
import { Icon } from '../ui/icon';
import { usePage } from './model';
import { KeepOpenButton, OpenButton } from './open-button';

export function Toolbar(): VNode {
  const page = usePage();
  const origin = page.origin.value!;
  const tabId = page.tabId.value;
  const typed = page.typed;
  return (
    <div class="row toolbar">
      <input
        type="text"
        class="grow"
        aria-label="Test another path on this site"
        placeholder="Test another path"
        spellcheck={false}
        value={typed.value}
        onInput={(event) => {
          typed.value = event.currentTarget.value;
        }}
      />
      <OpenButton look="quiet" url={workbenchUrl(tabId === undefined ? { origin } : { origin, tab: tabId })}>
        <Icon name="external" />
        Workbench
      </OpenButton>
      <KeepOpenButton />
      <OpenButton look="quiet" title="Options" url={optionsUrl}>
        <Icon name="settings" />
      </OpenButton>
    </div>
  );
}
