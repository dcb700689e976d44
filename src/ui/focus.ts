/** As a field's `ref`, it gives the field the focus when it appears. */
export const focus = (field: HTMLElement | null): void => field?.focus();
