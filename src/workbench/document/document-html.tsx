import { render } from 'preact';
import type { ClientDocument } from '../../core/text/document';
import { plainText } from '../../core/text/sentence';
import styles from './document.css?inline';
import { DocumentView } from './document-view';

/** One file with no script that loads nothing. The browser's own serialiser does the escaping. */
export function documentHtml(report: ClientDocument): string {
  const root = document.implementation.createHTMLDocument().documentElement;
  root.replaceChildren();
  root.lang = 'en';
  render(
    <>
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{plainText(report.title)}</title>
        <style>{styles}</style>
      </head>
      <body>
        <main>
          <DocumentView of={report} />
        </main>
      </body>
    </>,
    root,
  );
  return `<!doctype html>\n${root.outerHTML}\n`;
}
