import type { VNode } from 'preact';

const PATHS = {
  allowed: 'M3 8.5l3.4 3.4L13 4.6',
  blocked: 'M4 4l8 8M12 4l-8 8',
  warning: 'M8 3v6M8 12.6v.1',
  unknown: 'M5.4 5.6a2.7 2.7 0 1 1 4 2.4C8.5 8.5 8 8.9 8 9.9M8 12.9v.1',
  arrow: 'M3 8h10M9 4l4 4-4 4',
  info: 'M6.3 7H8v6M6 13h4M8 3.4v.1',
  dash: 'M5 8h6',
  chevron: 'M4.5 6.5L8 10l3.5-3.5',
  'chevron-right': 'M6.5 4.5L10 8l-3.5 3.5',
  up: 'M8 13V3M4 7l4-4 4 4',
  down: 'M8 3v10M4 9l4 4 4-4',
  more: 'M2.6 8h.8M7.6 8h.8M12.6 8h.8',
  copy: 'M5.5 5.5h8v8h-8zM10.5 3V2.5h-8v8H3',
  refresh: 'M13.3 9.5A5.5 5.5 0 1 1 12.5 4.8M13 1.8V5.3H9.5',
  panel: 'M2 3h12v10H2zM10 3v10',
} as const;

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

interface ButtonProps {
  icon: IconName;
  /** Its name, which shows as a tooltip. */
  label: string;
  isDisabled?: boolean;
  onClick: () => unknown;
}

export function IconButton({ icon, label, isDisabled, onClick }: ButtonProps): VNode {
  return (
    <button type="button" class="quiet" title={label} disabled={isDisabled} onClick={onClick}>
      <Icon name={icon} />
      <span class="unseen">{label}</span>
    </button>
  );
}
