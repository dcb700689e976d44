// Which User-agent lines name a bot, and so which groups it follows.
import { getOrInsertComputed } from '../get-or-insert';
import { isSpace, startsWithIgnoringCase, toLower } from './ascii';
import { type Agent, type Dialect, GOOGLE_PARSER } from './dialect';
import { buildGroups, type Group, memoPerFile, type RobotsFile, type RobotsRecord, type Rule } from './file';

const STAR = 0x2a;

function isTokenByte(byte: number): boolean {
  const lower = toLower(byte);
  return (lower >= 0x61 && lower <= 0x7a) || byte === 0x2d || byte === 0x5f;
}

/** For Google, `Googlebot/2.1` and `googlebot*` name Googlebot; `Googlebot-News` does not. */
export function namesToken(agent: RobotsRecord, token: string, dialect: Dialect = GOOGLE_PARSER): boolean {
  const { bytes, valueStart, valueEnd } = agent;
  const next = valueStart + token.length;
  if (next > valueEnd) return false;
  if (token === '*')
    return bytes[valueStart] === STAR && (next === valueEnd || (dialect.skipsStarWords && isSpace(bytes[next])));
  if (!startsWithIgnoringCase(bytes, valueStart, valueEnd, token)) return false;
  if (next === valueEnd) return true;
  return isSpace(bytes[next]) ? dialect.skipsAgentWords : dialect.skipsAgentVersion && !isTokenByte(bytes[next]!);
}

/**
 * The leading part of a name, which a token shares with every User-agent value that can name it. It serves as an index
 * key.
 */
export function stemOf(name: string): string {
  return /^(?:\*|[a-z_-]*)/i.exec(name)![0].toLowerCase();
}

/** The part of a file that one agent follows. */
export interface Selection {
  /** The token of the chain that the file names, if any. */
  token: string | undefined;
  groups: Group[];
  dialect: Dialect;
  /** Set where the agent drops the whole file for its size. */
  isTooLarge?: true;
}

/** Building the index of User-agent lines costs about as much as this many scans of them. */
const SCANS_BEFORE_INDEX = 20;

const NO_GROUPS: Group[] = [];

/** A file's groups as one dialect forms them, with a lookup of the groups that name a token. */
class Directory {
  private scans = 0;
  private byStem?: Map<string, [RobotsRecord, Group][]>;
  private answers?: Map<string, Group[]>;

  constructor(private readonly groups: readonly Group[]) {}

  private scan(token: string, dialect: Dialect): Group[] {
    const naming: Group[] = [];
    for (const group of this.groups) {
      for (const agent of group.agents) {
        if (!namesToken(agent, token, dialect)) continue;
        naming.push(group);
        break;
      }
    }
    return naming;
  }

  private indexAgents(): Map<string, [RobotsRecord, Group][]> {
    const byStem = new Map<string, [RobotsRecord, Group][]>();
    for (const group of this.groups) {
      for (const agent of group.agents) getOrInsertComputed(byStem, stemOf(agent.value), () => []).push([agent, group]);
    }
    return byStem;
  }

  naming(token: string, dialect: Dialect): Group[] {
    if (this.scans++ < SCANS_BEFORE_INDEX) return this.scan(token, dialect);
    this.byStem ??= this.indexAgents();
    this.answers ??= new Map();
    const key = `${+dialect.skipsAgentVersion}${+dialect.skipsAgentWords}${+dialect.skipsStarWords}${token}`;
    return getOrInsertComputed(this.answers, key, () => {
      const naming = this.byStem!.get(stemOf(token))?.filter(([agent]) => namesToken(agent, token, dialect));
      return [...new Set(naming?.map(([, group]) => group))];
    });
  }
}

const directoriesOf = memoPerFile<string, Directory>();

function directoryFor(file: RobotsFile, dialect: Dialect): Directory {
  const { readsTypos, runEnder } = dialect;
  const groupsAsGoogle = readsTypos && runEnder === 'nothing';
  return getOrInsertComputed(
    directoriesOf(file),
    readsTypos ? runEnder : `strict ${runEnder}`,
    () => new Directory(groupsAsGoogle ? file.groups : buildGroups(file.records, dialect)),
  );
}

export function selectGroups(file: RobotsFile, agent: Agent): Selection {
  const { tokens, dialect = GOOGLE_PARSER } = agent;
  if (file.bytes.length + file.unread.length > dialect.largestFile)
    return { token: undefined, groups: NO_GROUPS, dialect, isTooLarge: true };
  const directory = directoryFor(file, dialect);
  for (const token of tokens) {
    const groups = directory.naming(token, dialect);
    if (groups.length > 0) return { token, groups, dialect };
  }
  return { token: undefined, groups: NO_GROUPS, dialect };
}

export function rulesFor(file: RobotsFile, agent: Agent): Rule[] {
  return selectGroups(file, agent).groups.flatMap(({ rules }) => rules);
}
