import { useEffect, useRef, useState } from 'preact/hooks';

const SAVE_AFTER_MS = 600;

type Handler = (event: { currentTarget: HTMLInputElement }) => unknown;

/** The props of a field that saves after a pause or when it is left, and shows what another tab saves. */
export function useSavedField(
  saved: string,
  save: (text: string) => unknown,
): { value: string; onInput: Handler; onChange: Handler } {
  const [typed, setTyped] = useState<string>();
  const sent = useRef(new Set<string>());
  const timer = useRef<ReturnType<typeof setTimeout> | undefined>(undefined);

  // The echo of this field's own save must not wipe what has been typed since.
  useEffect(() => {
    if (sent.current.delete(saved)) return;
    sent.current.clear();
    setTyped(undefined);
  }, [saved]);

  function send(text: string): void {
    clearTimeout(timer.current);
    sent.current.add(text.trim());
    void save(text.trim());
  }

  return {
    value: typed ?? saved,
    onInput({ currentTarget: { value } }) {
      setTyped(value);
      clearTimeout(timer.current);
      timer.current = setTimeout(send, SAVE_AFTER_MS, value);
    },
    onChange: ({ currentTarget }) => send(currentTarget.value),
  };
}
