import type { VNode } from 'preact';

export function download(blob: Blob, name: string): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function FileButton({ label, onFile }: { label: string; onFile: (file: File) => void }): VNode {
  return (
    <label class="button file-button">
      {label}
      <input
        type="file"
        class="unseen"
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          // Emptied, so that choosing the same file again after editing it counts as a change.
          currentTarget.value = '';
          if (file) onFile(file);
        }}
      />
    </label>
  );
}
