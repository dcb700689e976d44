import type { VNode } from 'preact';
import { useWorkbench } from '../model';

/** For the rail, so it must import nothing of the editor. */
export function DraftEdited(): VNode | null {
  return useWorkbench().site?.draft.value?.isEdited.value ? <small>Edited</small> : null;
}
