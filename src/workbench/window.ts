// Keeps the model in step with its window: the address, whether it is in front, and files that are dropped on it.
import { WORKBENCH_TABS, type Workbench, type WorkbenchTab } from '../state/workbench';

const ROBOTS_FILE = /robots.*\.txt$/i;

export function tabInAddress(first: WorkbenchTab): WorkbenchTab {
  return WORKBENCH_TABS.find((name) => location.hash === `#${name}`) ?? first;
}

export function followWindow({ tab, isInFront, sources }: Workbench, first: WorkbenchTab): void {
  // Each change of view is a step for Back and Forward.
  tab.subscribe((next) => {
    if (next !== tabInAddress(first))
      history.pushState(null, '', next === first ? location.pathname + location.search : `#${next}`);
  });
  addEventListener('popstate', () => {
    tab.value = tabInAddress(first);
  });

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
    void sources.addFiles(files);
    tab.value = 'urls';
  }
  for (const type of ['dragover', 'drop'] as const) addEventListener(type, takeFiles, { capture: true });
}
