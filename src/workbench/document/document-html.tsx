import { type ComponentChildren, render } from 'preact';
import type { ClientDocument } from '../../core/text/document';
import { plainText } from '../../core/text/sentence';
import { DocumentView } from './document-view';
import styles from './exported.css?inline';

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

/** One file with no script that loads nothing. The browser's own serialiser does the escaping. */
export function documentHtml(report: ClientDocument, logo: string, cover?: ComponentChildren): string {
  const root = document.implementation.createHTMLDocument().documentElement;
  root.replaceChildren();
  root.lang = 'en';
  render(
    <>
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content={POLICY} />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{`${report.kind}: ${plainText(report.title)}`}</title>
        <style>{styles}</style>
      </head>
      <body>
        <main>
          <DocumentView of={report} logo={logo} cover={cover} />
        </main>
      </body>
    </>,
    root,
  );
  return `<!doctype html>\n${root.outerHTML}\n`;
}
