import type { ComponentChildren, VNode } from 'preact';

interface Props<Id extends string> {
  label: string;
  tabs: Record<Id, ComponentChildren>;
  current: Id;
  onChoose: (id: Id) => void;
  children: ComponentChildren;
}

export function Tabs<Id extends string>({ label, tabs, current, onChoose, children }: Props<Id>): VNode {
  const ids = Object.keys(tabs) as Id[];

  function onKeyDown(event: KeyboardEvent): void {
    const at = ids.indexOf(current);
    const next = { ArrowRight: (at + 1) % ids.length, ArrowLeft: at - 1, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    onChoose(ids.at(next)!);
    document.getElementById(`tab-${ids.at(next)}`)?.focus();
  }

  return (
    <>
      <div class="tabs" role="tablist" aria-label={label}>
        {ids.map((id) => (
          <button
            key={id}
            type="button"
            role="tab"
            id={`tab-${id}`}
            aria-selected={id === current}
            aria-controls="panel"
            tabIndex={id === current ? 0 : -1}
            onClick={() => onChoose(id)}
            onKeyDown={onKeyDown}
          >
            {tabs[id]}
          </button>
        ))}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the ARIA tabs pattern asks for it */}
      <div class="panel" id="panel" role="tabpanel" aria-labelledby={`tab-${current}`} tabIndex={0}>
        {children}
      </div>
    </>
  );
}
