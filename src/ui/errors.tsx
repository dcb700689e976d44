import { type ComponentChildren, render, type VNode } from 'preact';
import { useErrorBoundary, useLayoutEffect, useState } from 'preact/hooks';
import { messageOf } from '../core/text/format';
import { Notice } from './status';

export function ErrorNotice({ error }: { error: string | undefined }): VNode | null {
  return error === undefined ? null : <Notice tone="bad">Something went wrong: {error}</Notice>;
}

/** Shows an error in place of the part that threw it, and leaves the rest of the page standing. */
export function ErrorBoundary({ children }: { children: ComponentChildren }): ComponentChildren {
  const [error] = useErrorBoundary();
  return error ? <ErrorNotice error={messageOf(error)} /> : children;
}

function UncaughtError(): VNode {
  const [error, setError] = useState<string>();
  useLayoutEffect(() => {
    addEventListener('unhandledrejection', ({ reason }) => setError(messageOf(reason)));
    // Events without an error, such as ResizeObserver's, are the browser's remarks and no failure.
    addEventListener('error', (event) => event.error && setError(messageOf(event.error)));
  }, []);
  return <ErrorNotice error={error} />;
}

/** Renders one of our pages, so that no error in it goes unseen. */
export async function renderPage(page: Promise<VNode>): Promise<void> {
  const content = await page.catch((error) => <ErrorNotice error={messageOf(error)} />);
  render(
    <>
      <UncaughtError />
      <ErrorBoundary>{content}</ErrorBoundary>
    </>,
    document.body,
  );
}
