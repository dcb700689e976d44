import type { ComponentChildren, VNode } from 'preact';
import type { Tone } from '../../ui/tag';

interface Props {
  /** Its stretches from the left, each as a share of the longest bar. */
  parts: { share: number; tone: Tone }[];
  figure: string;
  isChosen: boolean;
  onClick: () => void;
  children: ComponentChildren;
}

export function Bar({ parts, figure, isChosen, onClick, children }: Props): VNode {
  return (
    <button type="button" class="quiet bar" aria-pressed={isChosen} onClick={onClick}>
      <span class="name">{children}</span>
      <span class="track">
        {parts.map(({ share, tone }) => share > 0 && <span class={tone} style={{ width: `${share * 100}%` }} />)}
      </span>
      <span class="number">{figure}</span>
    </button>
  );
}
