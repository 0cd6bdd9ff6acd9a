import type { Snapshot } from '../../backends/snapshot.ts';
import { plainText, slugify } from '../../text.ts';
import { parseCharter } from '../charter.ts';
import { fieldOf, plain, proseLines } from '../markdown/lines.ts';
import { readRoster, type Member } from '../roster.ts';
import { folded } from './evidence.ts';

const BUILT_INS = ['scribe', 'ralph', 'rai', 'fact-checker'];
const ALUMNI_FOLDERS = ['agents/_alumni', 'agents/.archived'];

/** Built-in agents keep their names, whatever universe the team is cast from. */
export function builtInId(name: string): string | undefined {
  return BUILT_INS.find((id) => id === slugify(name));
}

/** An agent's folder that has a charter, and what the team's files say about it. */
export interface Identity {
  id: string;
  /** Under "## Identity" in the charter. */
  charterName: string | undefined;
  charterRole: string | undefined;
  /** From the charter's title and from the roster. */
  otherNames: string[];
  role: string | undefined;
  retired: boolean;
}

export interface Identities {
  /** The active agents of the roster, less the built-in ones. */
  specialists: Member[];
  inFolder(folder: string): Identity | undefined;
  named(name: string, options: { chartersOnly: boolean }): Identity[];
}

export async function readIdentities(snapshot: Snapshot): Promise<Identities> {
  const agents = (await readRoster(snapshot)).filter(({ kind }) => kind === 'agent');
  const members = new Map(agents.map((member) => [folded(member.id), member]));
  const byFolder = new Map<string, Identity>();
  for (const parent of [...ALUMNI_FOLDERS, 'agents']) {
    for (const folder of await snapshot.list(parent)) {
      const charter = await snapshot.read(`${parent}/${folder}/charter.md`);
      const id = folded(folder);
      if (charter) byFolder.set(id, identityOf(id, plainText(charter), members.get(id), parent !== 'agents'));
    }
  }
  const all = [...byFolder.values()];
  return {
    specialists: agents.filter(({ name, active }) => active && !builtInId(name)),
    inFolder: (folder) => byFolder.get(folded(folder)),
    named(name, { chartersOnly }) {
      const wanted = folded(name);
      const stated = all.filter(({ charterName }) => charterName === wanted);
      return stated.length > 0 || chartersOnly
        ? stated
        : all.filter(({ otherNames }) => otherNames.includes(wanted));
    },
  };
}

function identityOf(id: string, text: string, member: Member | undefined, retired: boolean): Identity {
  const lines = proseLines(text);
  const fields = lines
    .filter(({ sections }) => sections.at(-1) === 'identity')
    .map((line) => fieldOf(line.text));
  // A field that is given two different values proves nothing.
  const stated = (label: string): string | undefined => {
    const values = new Set(fields.flatMap((field) => (field?.label === label ? plain(field.value) : [])));
    return (values.size === 1 && [...values][0]) || undefined;
  };
  const [name, charter] = [stated('name'), parseCharter(text, lines)];
  return {
    id,
    charterName: name && folded(name),
    charterRole: stated('role'),
    otherNames: [charter.name, member?.name].filter((other) => other !== undefined).map(folded),
    role: stated('role') ?? member?.role ?? charter.role,
    retired,
  };
}
