import { useEffect, useState } from 'preact/hooks';

/** Renders again at this interval, so that ages on screen stay true. */
export function useTicks(everyMs: number): number {
  const [ticks, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTicks((last) => last + 1), everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
  return ticks;
}
