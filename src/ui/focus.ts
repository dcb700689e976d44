/** As a field's `ref`, it gives the field the focus when it appears. */
export const focus = (field: HTMLElement | null): void => field?.focus();

/**
 * For the `onFocusIn` of rows that can go away. If the control is removed while it has the focus, the next one that is
 * left gets it, or else the one before.
 */
export function passFocusOn({ target }: FocusEvent): void {
  const control = target as HTMLElement;
  const all = [...(control.closest('main') ?? document).querySelectorAll<HTMLElement>('a[href], button, input')];
  const at = all.indexOf(control);
  const heirs = [...all.slice(at), ...all.slice(0, at).reverse()];
  const observer = new window.MutationObserver(() => {
    if (document.activeElement === control) return;
    observer.disconnect();
    if (control.isConnected || document.activeElement !== document.body) return;
    heirs.find((heir) => heir.isConnected && !heir.matches(':disabled, [hidden]'))?.focus({ preventScroll: true });
  });
  observer.observe(document.body, { childList: true, subtree: true });
}
