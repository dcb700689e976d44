import type { VNode } from 'preact';
import type { Outcome } from '../../../core/crawl/snapshot';
import type { Tool, DraftTools as Tools } from '../../../state/draft/tools';
import { Icon } from '../../../ui/icon';
import { JobStatus } from '../../../ui/job';
import { Notice } from '../../../ui/status';
import { AiPolicyTool } from './ai-policy-tool';
import { ExamplesTool } from './examples-tool';
import { TidyTool } from './tidy-tool';

const TOOLS: Record<Tool, string> = { ai: 'AI policy', examples: 'Rules from examples', tidy: 'Tidy' };

interface Props {
  tools: Tools;
  draft: Outcome;
  onShowLine: (line: number) => void;
}

export function DraftTools({ tools, draft, onShowLine }: Props): VNode {
  const { open, job } = tools;
  const tool = open.value;
  const result = tools.result.value;
  const isLastUsed = tool === tools.lastUsed.value;
  return (
    <>
      <fieldset class="row tools">
        <legend class="unseen">Tools that write for you</legend>
        {(Object.keys(TOOLS) as Tool[]).map((each) => (
          <button
            key={each}
            type="button"
            class="quiet"
            aria-expanded={tool === each}
            onClick={() => {
              open.value = tool === each ? undefined : each;
            }}
          >
            <Icon name="chevron" />
            {TOOLS[each]}
          </button>
        ))}
      </fieldset>
      {tool && (
        <section class="tool stack" aria-label={TOOLS[tool]}>
          {tool === 'ai' && <AiPolicyTool tools={tools} draft={draft} />}
          {tool === 'examples' && <ExamplesTool tools={tools} draft={draft} />}
          {tool === 'tidy' && <TidyTool tools={tools} draft={draft} onShowLine={onShowLine} />}
          {isLastUsed && <JobStatus job={job} />}
          {isLastUsed && result && (
            <Notice tone="good">
              {result.message}{' '}
              {result.undo && (
                <button type="button" class="link" onClick={result.undo}>
                  Undo
                </button>
              )}
            </Notice>
          )}
        </section>
      )}
    </>
  );
}
