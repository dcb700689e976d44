// A report's two exports, and the name and logo that they bear.
import { type ComponentChildren, render, type VNode } from 'preact';
import { LOGO_LIMIT_KB, readLogo } from '../../core/settings/logo';
import type { ClientDocument } from '../../core/text/document';
import { documentMarkdown } from '../../core/text/document-markdown';
import { plainText } from '../../core/text/sentence';
import { download, FileButton } from '../../ui/files';
import { JobStatus, useJob } from '../../ui/job';
import { Notice } from '../../ui/status';
import { useWorkbench } from '../model';
import { DocumentView } from './document-view';
import styles from './exported.css?inline';

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

/** One file with no script that loads nothing. The browser's own serialiser does the escaping. */
function documentHtml(report: ClientDocument, logo: string, cover?: ComponentChildren): string {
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

const NAME_LIMIT = 100;
/** A table of 500 sites would take long to draw. The exports have all rows. */
const PREVIEW_ROWS = 100;

export const safeFileName = (name: string): string => name.replace(/[^\p{L}\d.-]+/gu, '-');

async function pictureIn(file: File): Promise<string> {
  const src = await readLogo(file);
  await Object.assign(document.createElement('img'), { src })
    .decode()
    .catch(() => {
      throw new Error('That picture is damaged, and cannot be shown.');
    });
  return src;
}

/** The name and the logo that every report bears. */
export function AuthorFields(): VNode {
  const { author, settings } = useWorkbench();
  const reading = useJob();
  const logo = author.logo.value;
  return (
    <>
      <label>
        Prepared by{' '}
        <input
          type="text"
          placeholder="Your name or agency"
          maxLength={NAME_LIMIT}
          value={author.name.value}
          onInput={(event) => author.rename(event.currentTarget.value)}
        />
      </label>
      <div class="row">
        <FileButton
          label={logo ? 'Change logo' : 'Add logo'}
          onFiles={([file]) => reading.start(async () => author.setLogo(await pictureIn(file)))}
        />
        {logo && <img class="logo-preview" src={logo} alt="Your logo" />}
        {logo ? (
          <button type="button" class="link" onClick={() => author.setLogo('')}>
            Remove
          </button>
        ) : (
          <small>PNG, JPEG or WebP, to {LOGO_LIMIT_KB} KB</small>
        )}
      </div>
      <JobStatus job={reading} />
      {settings.saveError.value && <Notice tone="bad">{settings.saveError.value}</Notice>}
    </>
  );
}

interface Props {
  /** Without one, the buttons wait. */
  of: ClientDocument | undefined;
  fileName: string;
  cover?: ComponentChildren;
}

/** The two exports of a report. */
export function ExportButtons({ of, fileName, cover }: Props): VNode {
  const { author } = useWorkbench();
  const save = (text: string, type: string, ending: string): void =>
    download(new Blob([text], { type }), `${safeFileName(fileName)}.${ending}`);
  return (
    <>
      <button type="button" disabled={!of} onClick={() => save(documentMarkdown(of!), 'text/markdown', 'md')}>
        Export Markdown
      </button>
      <button
        type="button"
        class="primary"
        disabled={!of}
        onClick={() => save(documentHtml(of!, author.logo.value, cover), 'text/html', 'html')}
      >
        Export HTML
      </button>
    </>
  );
}

/** A report with its exports above it. */
export function ReportPreview({ of, fileName }: { of: ClientDocument; fileName: string }): VNode {
  const blocks = of.blocks.map((block) => (block.kind === 'table' ? { ...block, first: PREVIEW_ROWS } : block));
  return (
    <>
      <AuthorFields />
      <div class="row">
        <ExportButtons of={of} fileName={fileName} />
      </div>
      <DocumentView of={{ ...of, blocks }} logo={useWorkbench().author.logo.value} />
    </>
  );
}
