import type { VNode } from 'preact';

export function download(blob: Blob, name: string): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

interface Props {
  label: string;
  takesSeveral?: boolean;
  onFiles: (files: [File, ...File[]]) => unknown;
}

export function FileButton({ label, takesSeveral, onFiles }: Props): VNode {
  return (
    <label class="button file-button">
      {label}
      <input
        type="file"
        class="unseen"
        multiple={takesSeveral}
        onChange={({ currentTarget }) => {
          const [first, ...others] = currentTarget.files ?? [];
          // Emptied, so that choosing the same file again after editing it counts as a change.
          currentTarget.value = '';
          if (first) onFiles([first, ...others]);
        }}
      />
    </label>
  );
}
