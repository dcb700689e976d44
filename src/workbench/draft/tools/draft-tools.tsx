import type { VNode } from 'preact';
import type { Outcome } from '../../../core/crawl/snapshot';
import type { Tool, DraftTools as Tools } from '../../../state/draft/tools';
import { IconButton } from '../../../ui/icon';
import { JobStatus } from '../../../ui/job';
import { Menu, MenuItem } from '../../../ui/menu';
import { Notice } from '../../../ui/status';
import { AiPolicyTool } from './ai-policy-tool';
import { ExamplesTool } from './examples-tool';
import { TidyTool } from './tidy-tool';

const TOOLS: Record<Tool, string> = { ai: 'AI policy', examples: 'Rules from examples', tidy: 'Tidy' };

export function ToolsMenu({ tools: { open }, isDisabled }: { tools: Tools; isDisabled: boolean }): VNode {
  return (
    <Menu label="Tools" isDisabled={isDisabled}>
      {(Object.keys(TOOLS) as Tool[]).map((each) => (
        <MenuItem
          key={each}
          onChoose={() => {
            open.value = each;
          }}
        >
          {TOOLS[each]}
        </MenuItem>
      ))}
    </Menu>
  );
}

interface Props {
  tools: Tools;
  draft: Outcome;
  onShowLine: (line: number) => void;
}

export function DraftTools({ tools, draft, onShowLine }: Props): VNode | null {
  const { open, job } = tools;
  const tool = open.value;
  const result = tools.result.value;
  const isLastUsed = tool === tools.lastUsed.value;
  if (!tool) return null;
  return (
    <section class="card tool" aria-label={TOOLS[tool]}>
      <div class="row">
        <h2 class="grow">{TOOLS[tool]}</h2>
        <IconButton
          icon="blocked"
          label={`Close ${TOOLS[tool]}`}
          onClick={() => {
            open.value = undefined;
          }}
        />
      </div>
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
  );
}
