// The popup's entry. It repeats the badge's verdict while the views load, so it must stay tiny.
import { SIGNS } from '../core/report/signs';
import { activeTab, readBadge } from '../platform/read-toolbar';

const TONES: Record<string, string> = {
  [SIGNS.blocked.text]: 'bad',
  [SIGNS['server-error'].text]: 'bad',
  [SIGNS.unknown.text]: 'muted',
};

/** A title such as "Blocked for Googlebot", with the reason on its second line. */
const VERDICT_TITLE = /^(.+?) (for .+)\n(.+)/;

/** False where the badge holds no verdict. */
async function showGlance(tabId: number): Promise<boolean> {
  const { text, title } = await readBadge(tabId);
  const parts = VERDICT_TITLE.exec(title);
  if (!parts) return false;
  const glance = document.querySelector('.glance')!;
  for (const [at, slot] of glance.querySelectorAll('[data-slot]').entries()) slot.textContent = parts[at + 1]!;
  glance.classList.add('verdict', TONES[text] ?? 'good');
  return true;
}

async function open(): Promise<void> {
  const views = import('./popup');
  const tab = await activeTab();
  const showsVerdict = await showGlance(tab.id).catch(() => false);
  await (await views).showPopup(tab, showsVerdict);
}

void open();
