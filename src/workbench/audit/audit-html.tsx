import { render } from 'preact';
import type { Audit } from '../../core/audit/audit';
import styles from './audit.css?inline';
import { AuditDocument } from './audit-document';

/** One file with no script that loads nothing. The browser's own serialiser does the escaping. */
export function auditHtml(audit: Audit): string {
  const root = document.implementation.createHTMLDocument().documentElement;
  root.replaceChildren();
  root.lang = 'en';
  render(
    <>
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{`Crawl audit of ${audit.origin}`}</title>
        <style>{styles}</style>
      </head>
      <body>
        <main>
          <AuditDocument audit={audit} />
        </main>
      </body>
    </>,
    root,
  );
  return `<!doctype html>\n${root.outerHTML}\n`;
}
