import { useEffect, useState } from 'preact/hooks';

type Handler = (event: { currentTarget: HTMLInputElement }) => unknown;

/** The props of a field that saves when it is left, and shows what another tab saves. A redraw wipes nothing typed. */
export function useSavedField(
  saved: string,
  save: (text: string) => unknown,
): { value: string; onInput: Handler; onChange: Handler } {
  const [typed, setTyped] = useState<string>();
  useEffect(() => setTyped(undefined), [saved]);
  return {
    value: typed ?? saved,
    onInput: ({ currentTarget }) => setTyped(currentTarget.value),
    onChange: ({ currentTarget }) => save(currentTarget.value),
  };
}
