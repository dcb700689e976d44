// Where the user is in the workbench. The tab's address follows it, so Back and reload keep it.

import { computed, signal } from '@preact/signals';
import { readOnly } from './reactive';

/** The views that show one site. */
export const SITE_VIEWS = ['audit', 'urls', 'logs', 'draft', 'changes'] as const;

const VIEWS = ['sites', 'compare', ...SITE_VIEWS] as const;

export type ViewName = (typeof VIEWS)[number];

/** A view's filter and its open row. An empty value is the same as none. */
export type Params = Readonly<Record<string, string | undefined>>;

export interface Place {
  view: ViewName;
  params: Params;
}

/** "urls?text=shoes" */
export function writePlace({ view, params }: Place): string {
  const given = Object.entries(params).filter((entry): entry is [string, string] => Boolean(entry[1]));
  return given.length > 0 ? `${view}?${new URLSearchParams(given)}` : view;
}

export function readPlace(text: string, fallback: ViewName): Place {
  const [name, search = ''] = text.split(/\?(.*)/s);
  const view = VIEWS.find((each) => each === name);
  return view ? { view, params: Object.fromEntries(new URLSearchParams(search)) } : { view: fallback, params: {} };
}

export type Address = ReturnType<typeof createAddress>;

export function createAddress(first: Place) {
  const move = signal({ place: first, steps: 0 });
  const leftAs = new Map<ViewName, Params>();
  move.subscribe(({ place }) => void leftAs.set(place.view, place.params));
  const place = computed(() => move.value.place);

  return {
    /** The place, with the number of steps taken so far. Back undoes a step, with the changes that followed it. */
    move: readOnly(move),
    view: computed(() => place.value.view),
    params: computed(() => place.value.params),
    /** A step for Back. Without `params`, the view opens as it was left. */
    go(view: ViewName, params: Params = leftAs.get(view) ?? {}): void {
      move.value = { place: { view, params }, steps: move.peek().steps + 1 };
    },
    /** Changes the open view's parameters, with no step for Back. */
    change(changes: Params): void {
      const { view, params } = place.peek();
      move.value = { place: { view, params: { ...params, ...changes } }, steps: move.peek().steps };
    },
    /** For a move that the browser has already made. */
    follow(next: Place): void {
      move.value = { place: next, steps: move.peek().steps };
    },
  };
}
