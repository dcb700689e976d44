// What differs between two versions of a robots.txt, for Draft and Changes alike.
import type { ReadonlySignal } from '@preact/signals';
import type { CompareRequest } from '../compute/draft-calls';
import type { WorkbenchCalls } from '../compute/workbench-calls';
import type { Bot } from '../core/bots/bot';
import type { Versions } from '../core/compare/versions';
import type { Control } from '../core/task';

export function createComparison(bot: ReadonlySignal<Bot>, compute: WorkbenchCalls) {
  function requestFor({ before, after }: Versions, origins: string[]): CompareRequest {
    return { before, after, bot: bot.peek().name, listedOn: origins };
  }
  return {
    /** The verdicts that change. It counts the listed URLs that are on `origins`. */
    flips: (versions: Versions, origins: string[], control: Control) =>
      compute.compare(requestFor(versions, origins), control),
    /** For the bot that is chosen now, however long the export waits for its turn. */
    csvWriter(versions: Versions, origins: string[]) {
      const request = requestFor(versions, origins);
      return (control: Control) => compute.exportChanges(request, control);
    },
    lineDiff: (versions: Versions) => compute.diff(versions),
  };
}
