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

export function ToolsMenu({ tools, isDisabled }: { tools: Tools; isDisabled: boolean }): VNode {
  return (
    <Menu label="Tools" isDisabled={isDisabled}>
      {Object.entries(TOOLS).map(([tool, name]) => (
        <MenuItem onChoose={() => tools.show(tool as Tool)}>{name}</MenuItem>
      ))}
    </Menu>
  );
}

interface Props {
  tools: Tools;
  draft: Outcome;
  onShowLine: (line: number) => void;
}

/** What the open tool did last. With none open, what Fix in Draft did. */
function ToolResult({ tools: { open, lastUsed, job, result } }: { tools: Tools }): VNode | null {
  if (open.value !== lastUsed.value) return null;
  const { message, undo } = result.value ?? {};
  return (
    <>
      <JobStatus job={job} />
      {message && (
        <Notice tone="good">
          {message}{' '}
          {undo && (
            <button type="button" class="link" onClick={undo}>
              Undo
            </button>
          )}
        </Notice>
      )}
    </>
  );
}

export function DraftTools({ tools, draft, onShowLine }: Props): VNode {
  const tool = tools.open.value;
  if (!tool) return <ToolResult tools={tools} />;
  return (
    <section class="card tool" aria-label={TOOLS[tool]}>
      <div class="row">
        <h2 class="grow">{TOOLS[tool]}</h2>
        <IconButton icon="blocked" label={`Close ${TOOLS[tool]}`} onClick={() => tools.show(undefined)} />
      </div>
      {tool === 'ai' && <AiPolicyTool tools={tools} draft={draft} />}
      {tool === 'examples' && <ExamplesTool tools={tools} draft={draft} />}
      {tool === 'tidy' && <TidyTool tools={tools} draft={draft} onShowLine={onShowLine} />}
      <ToolResult tools={tools} />
    </section>
  );
}
