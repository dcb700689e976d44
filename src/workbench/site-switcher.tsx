import type { VNode } from 'preact';
import { readTypedOrigin } from '../core/urls/typed-url';
import { hostOf } from '../core/urls/web-url';
import { workbenchUrl } from '../platform/own-urls';
import { Dropdown } from '../ui/dropdown';
import { EntryForm, SITE_HINT } from '../ui/entry-form';
import { useWorkbench } from './model';

export function SiteSwitcher(): VNode {
  const { site, leaveFor } = useWorkbench();
  async function switchTo(origin: string): Promise<void> {
    if (await leaveFor(origin)) location.assign(workbenchUrl({ origin }));
  }
  return (
    <Dropdown label={site ? hostOf(site.origin) : 'Open a site'} title="Switch site" holds="dialog">
      {() => (
        <EntryForm
          label="Site"
          placeholder="example.com"
          action="Open"
          read={readTypedOrigin}
          hint={SITE_HINT}
          onSubmit={(origin) => void switchTo(origin)}
        />
      )}
    </Dropdown>
  );
}
