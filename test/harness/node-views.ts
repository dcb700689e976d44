// Renders our components in Node on the real models, and drives them as the browser tests do.
import { Window } from 'happy-dom';
import { h, render } from 'preact';
import { onTestFinished, vi } from 'vitest';
import { viewOf } from '../../scripts/browser/view';

const INLINE = /^(A|BDI|CODE|EM|MARK|SMALL|SPAN|STRONG|TIME)$/;

const isFoldedAway = (element) =>
  element.parentElement?.matches('details:not([open])') && element.tagName !== 'SUMMARY';

const isHidden = (element) => element.hidden || isFoldedAway(element);

/** No stylesheet is loaded, so the tags alone say what shows and where lines break. */
function textOf(node) {
  if (node.nodeType !== node.ELEMENT_NODE) return node.nodeType === node.TEXT_NODE ? node.data : '';
  if (isHidden(node) || node.tagName === 'TEXTAREA') return '';
  const text = [...node.childNodes].map(textOf).join('');
  return INLINE.test(node.tagName) || node.matches('.link') ? text : ` ${text} `;
}

function openWindow() {
  const window = new Window({ url: 'https://own.localhost/' });
  Object.defineProperties(window.HTMLElement.prototype, {
    innerText: {
      configurable: true,
      get() {
        return textOf(this).trim();
      },
    },
    checkVisibility: {
      configurable: true,
      value() {
        return !isHidden(this) && (this.parentElement?.checkVisibility() ?? true);
      },
    },
    showPopover: { configurable: true, value() {} },
  });
  // Only the DOM is taken from it. Requests, files and timers stay Node's own.
  for (const name of ['document', 'location', 'Element']) vi.stubGlobal(name, window[name]);
  vi.stubGlobal('window', window);
  return window;
}

/** Call it after `startNodeBrowser`, with a component that was imported after that too. A test shows one at a time. */
export function show(Component, props) {
  const window = openWindow();
  const { body } = window.document;
  render(h(Component, props), body);
  onTestFinished(() => render(null, body));
  const view = viewOf({ evaluate: async (source) => new Function('window', `return ${source}`)(window) });
  return {
    ...view,
    document: window.document,
    /** The text of each cell, row by row, in the table of this name. */
    rows: (label) =>
      [...body.querySelectorAll(`table[aria-label="${label}"] > tbody > tr:not(.detail)`)].map((row) =>
        [...row.children].map((cell) => cell.innerText.replace(/\s+/g, ' ')),
      ),
    /** Clicks a control, and gives what it would have downloaded or copied. */
    capture: (label) =>
      new Promise((resolve, reject) => {
        navigator.clipboard = { writeText: async (text) => resolve(text) };
        vi.spyOn(URL, 'createObjectURL').mockImplementation((blob) => {
          resolve(blob.text());
          return '#';
        });
        view.click(label, 'button').catch(reject);
      }),
  };
}

/** `workbench` is what `openWorkbench` gave. */
export async function showWorkbench(workbench) {
  const { Shell } = await import('../../src/workbench/shell');
  return show(Shell, { workbench });
}

/** `page` is what `openPopup` gave. `below` is what the side panel adds. */
export async function showPopup(page, below = null) {
  vi.stubGlobal('location', new URL('https://own.localhost/'));
  const { PopupView } = await import('../../src/popup/popup');
  return withFacts(show(PopupView, { page, later: await import('../../src/popup/details'), children: below }));
}

/** Adds a reader of a card's rows: "pass 200", by the row's name. */
export function withFacts(view) {
  const facts = () =>
    Object.fromEntries(
      [...view.document.querySelectorAll('.fact')].map((row) => [
        row.dataset.name,
        `${row.dataset.mark} ${row.querySelector('dd').innerText.replace(/\s+/g, ' ')}`,
      ]),
    );
  return { ...view, facts };
}
