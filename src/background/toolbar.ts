import { action } from 'webextension-polyfill';
import { type Badge, isSameBadge } from '../core/page/badge';

const painted = new Map<number, Badge>();

function draw(tabId: number, { text, color, title }: Badge): Promise<unknown> {
  return Promise.all([
    action.setBadgeText({ tabId, text }),
    action.setBadgeBackgroundColor({ tabId, color }),
    action.setTitle({ tabId, title }),
  ]);
}

/** A page fires several events as it loads, and redrawing the toolbar for each would slow it. */
async function drawIfCleared(tabId: number, badge: Badge): Promise<unknown> {
  // A navigation that comes between our calls clears only the earlier ones, so the first and the last are compared.
  const [text, title] = await Promise.all([action.getBadgeText({ tabId }), action.getTitle({ tabId })]);
  return (text !== badge.text || title !== badge.title) && painted.get(tabId) === badge && draw(tabId, badge);
}

export function paint(tabId: number, badge: Badge): void {
  const isRepeat = isSameBadge(painted.get(tabId), badge);
  painted.set(tabId, badge);
  // This fails only when the tab has closed.
  (isRepeat ? drawIfCleared : draw)(tabId, badge).catch(() => painted.delete(tabId));
}

/** For a tab that has closed, or whose badge a navigation has cleared. */
export function forgetPainted(tabId: number): void {
  painted.delete(tabId);
}
