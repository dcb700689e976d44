import { useEffect } from 'preact/hooks';
import { useRerun } from './use-async';

/** Renders again at this interval, so that ages on screen stay true. */
export function useTicks(everyMs: number): ReturnType<typeof useRerun> {
  const [ticks, tick] = useRerun();
  useEffect(() => {
    const timer = setInterval(tick, everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
  return [ticks, tick];
}
