import type { VNode } from 'preact';
import { optionsUrl, workbenchUrl } from '../platform/own-urls';
import { Menu, MenuItem } from '../ui/menu';
import { usePage } from './model';
import { KeepOpenButton, OpenButton, openOwnPage } from './open-button';

export function Toolbar(): VNode {
  const { typed, later, ...page } = usePage();
  const origin = page.origin.value!;
  const tabId = page.tabId.value;
  return (
    <>
      <div class="row toolbar">
        <input
          type="text"
          class="grow"
          aria-label="Test another URL"
          placeholder="Test another URL"
          spellcheck={false}
          value={typed.value}
          onInput={(event) => {
            typed.value = event.currentTarget.value;
          }}
        />
        <OpenButton look="quiet" url={workbenchUrl(tabId === undefined ? { origin } : { origin, tab: tabId })}>
          Workbench
        </OpenButton>
        <KeepOpenButton />
        <Menu title="More">
          {later && <later.KeyUrlItem />}
          <MenuItem onChoose={() => openOwnPage(workbenchUrl())}>Sites</MenuItem>
          <MenuItem onChoose={() => openOwnPage(optionsUrl)}>Options</MenuItem>
        </Menu>
      </div>
      {later && <later.KeyUrlNotice />}
    </>
  );
}
