import { waitFor } from './launch';

/** tsx wraps functions in a helper that does not exist in the browser. */
const callText = (fn, ...args) => `((__name) => (${fn})(${args.join()}))((fn) => fn)`;

/** Drives a popup or one of our tabs alike. `run(fn, ...args)` calls `fn(window, ...args)` in the browser. */
export function viewOf(host, windowExpression = 'window') {
  const run = (fn, ...args) => host.evaluate(callText(fn, windowExpression, ...args.map((arg) => JSON.stringify(arg))));
  const text = (selector = 'body') =>
    run((win, query) => win?.document.querySelector(query)?.innerText?.replace(/\s+/g, ' ') ?? '', selector);
  return {
    run,
    text,
    /** Waits until the text shows. */
    async shows(wanted, selector = 'body', timeout = undefined) {
      let last = '';
      const found = async () => {
        last = await text(selector);
        return typeof wanted === 'string' ? last.includes(wanted) : wanted.test(last);
      };
      await waitFor(found, wanted, timeout).catch((error) =>
        Promise.reject(new Error(`${error.message} in: ${last.slice(0, 1500)}`)),
      );
      return last;
    },
    /** Clicks the first control whose text starts with `label`. */
    click: (label, selector = 'button, label, a') =>
      waitFor(
        () =>
          run(
            (win, wanted, query) => {
              const control = [...win.document.querySelectorAll(query)].find(
                (each) => each.checkVisibility() && !each.disabled && each.textContent.trim().startsWith(wanted),
              );
              control?.click();
              return control !== undefined;
            },
            label,
            selector,
          ),
        `a control "${label}"`,
      ),
    fill: (selector, value) =>
      waitFor(
        () =>
          run(
            (win, query, typed) => {
              const field = win.document.querySelector(query);
              if (!field) return false;
              field.value = typed;
              for (const type of ['input', 'change']) field.dispatchEvent(new win.Event(type, { bubbles: true }));
              return true;
            },
            selector,
            value,
          ),
        selector,
      ),
  };
}
