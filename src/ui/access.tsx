import type { VNode } from 'preact';
import { askForAccess } from '../platform/access';
import { Notice } from './status';

export function AccessNotice({ onGranted }: { onGranted: () => void }): VNode {
  return (
    <Notice>
      <p>The browser withholds access to sites, so Robots Inspector cannot fetch their robots.txt or show a badge.</p>
      <button
        type="button"
        class="primary"
        onClick={() => askForAccess().then((isGranted) => isGranted && onGranted())}
      >
        Allow access to sites
      </button>
    </Notice>
  );
}
