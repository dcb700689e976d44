import type { VNode } from 'preact';
import type { ClientDocument } from '../../core/text/document';
import { documentMarkdown } from '../../core/text/document-markdown';
import { download } from '../../ui/files';
import { useWorkbench } from '../model';
import { documentHtml } from './document-html';

const NAME_LIMIT = 100;

/** The two exports of a report, and the name that it bears. */
export function ExportDocument({ of, fileName }: { of: ClientDocument; fileName: string }): VNode {
  const { author } = useWorkbench();
  const save = (text: string, type: string, ending: string): void =>
    download(new Blob([text], { type }), `${fileName.replace(/[^\p{L}\d.-]+/gu, '-')}.${ending}`);
  return (
    <>
      <button type="button" class="primary" onClick={() => save(documentHtml(of), 'text/html', 'html')}>
        Export HTML
      </button>
      <button type="button" onClick={() => save(documentMarkdown(of), 'text/markdown', 'md')}>
        Export Markdown
      </button>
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
    </>
  );
}
