import { useEffect, useState } from 'preact/hooks';

/** A value as of the last pause in its changes, for work that should not compete with typing. */
export function useSettled<Value>(value: Value, pauseMs = 150): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(() => value), pauseMs);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}
