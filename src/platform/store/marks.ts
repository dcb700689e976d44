import type { Mark } from '../../core/issues/intended';
import { announce } from '../changes';
import { userData } from './user-data';

export async function listMarks(): Promise<Mark[]> {
  return (await (await userData()).getAll('marks')).flatMap(({ marks }) => marks);
}

export async function readMarks(origin: string): Promise<Mark[]> {
  return (await (await userData()).get('marks', origin))?.marks ?? [];
}

/** In one transaction, so that two views lose none of each other's. Nothing is written where `change` gives its input back. */
export async function changeMarks(origin: string, change: (marks: Mark[]) => Mark[]): Promise<void> {
  const { store, done } = (await userData()).transaction('marks', 'readwrite');
  const before = (await store.get(origin))?.marks ?? [];
  const marks = change(before);
  if (marks === before) return done;
  await Promise.all([marks.length > 0 ? store.put({ origin, marks }) : store.delete(origin), done]);
  announce({ topic: 'marks', key: origin });
}
