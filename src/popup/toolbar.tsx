import type { VNode } from 'preact';
import { optionsUrl, workbenchUrl } from '../platform/own-urls';
import { JobStatus } from '../ui/job';
import { Menu, MenuItem } from '../ui/menu';
import { Notice } from '../ui/status';
import { usePage } from './model';
import { KeepOpenButton, OpenButton, openOwnPage } from './open-button';

function KeyUrlItem(): VNode | null {
  const { keyUrl, watching } = usePage();
  const mustBe = keyUrl.mustBe.value;
  if (!mustBe) return null;
  const isWatched = watching.state.value?.isWatched;
  return (
    <MenuItem
      title={isWatched ? `Alerts you unless it stays ${mustBe}` : 'For a watched site'}
      isDisabled={!isWatched}
      onChoose={keyUrl.add}
    >
      Make this a key URL
    </MenuItem>
  );
}

export function Toolbar(): VNode {
  const { typed, keyUrl, ...page } = usePage();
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
          <KeyUrlItem />
          <MenuItem onChoose={() => openOwnPage(workbenchUrl())}>Sites</MenuItem>
          <MenuItem onChoose={() => openOwnPage(optionsUrl)}>Options</MenuItem>
        </Menu>
      </div>
      {keyUrl.isAdded.value && (
        <Notice tone="good">
          It is now a key URL, which must stay {keyUrl.mustBe.value} for {page.bot.value.name}.
        </Notice>
      )}
      <JobStatus job={keyUrl.job} />
    </>
  );
}
