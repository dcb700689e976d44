import { useLayoutEffect } from 'preact/hooks';
import { onSiteChanged } from '../platform/store/sites-changed';
import { useRerun } from '../ui/use-async';

const LEAST_GAP_MS = 250;

/** A number that grows when what is stored of a site changes, or of any site. A round of 500 counts a few times a second. */
export function useSiteChanges(origin?: string): number {
  const [run, rerun] = useRerun();
  useLayoutEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let lastAt = 0;
    const stop = onSiteChanged(origin, () => {
      timer ??= setTimeout(
        () => {
          [timer, lastAt] = [undefined, performance.now()];
          rerun();
        },
        lastAt + LEAST_GAP_MS - performance.now(),
      );
    });
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, [origin, rerun]);
  return run;
}
