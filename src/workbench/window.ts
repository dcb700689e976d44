// Keeps the model in step with its window: the address, whether it is in front, and files that are dropped on it.
import { type Place, readPlace, writePlace } from '../state/address';
import type { Workbench } from '../state/workbench';

const ROBOTS_FILE = /robots.*\.txt$/i;

/** A site opens on its audit. */
export const placeInAddress = (hasSite: boolean): Place =>
  readPlace(location.hash.slice(1), hasSite ? 'audit' : 'sites');

export function followWindow({ address, site, isInFront, adding }: Workbench): void {
  const shownPlace = (): Place => placeInAddress(site !== undefined);
  let stepsTaken = 0;
  address.move.subscribe(({ place, steps }) => {
    const isStep = steps > stepsTaken;
    stepsTaken = steps;
    const text = writePlace(place);
    if (text !== writePlace(shownPlace())) history[isStep ? 'pushState' : 'replaceState'](null, '', `#${text}`);
  });
  addEventListener('popstate', () => address.follow(shownPlace()));

  function noteVisibility(): void {
    isInFront.value = document.visibilityState === 'visible';
  }
  noteVisibility();
  document.addEventListener('visibilitychange', noteVisibility);

  /** It takes them before the editor can paste an export into the draft. */
  function takeFiles(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes('Files')) return;
    const files = [...event.dataTransfer.files];
    const isOnEditor = event.target instanceof Element && event.target.closest('[contenteditable]') !== null;
    if (isOnEditor && files.length === 1 && ROBOTS_FILE.test(files[0]!.name)) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type !== 'drop' || files.length === 0) return;
    void adding.addFiles(files);
  }
  for (const type of ['dragover', 'drop'] as const) addEventListener(type, takeFiles, { capture: true });
}
