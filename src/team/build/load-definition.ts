import * as fs from 'node:fs';
import * as path from 'node:path';
import { CorruptError, messageOf, MissingError } from '../../errors.ts';
import { plainText } from '../../text.ts';
import { CONFIG_FILES } from '../generated.ts';
import * as builders from './builders.ts';

export const PACKAGE_NAME = 'squad-engine';

/** A config gets our builders under each of these names, with nothing installed. */
const BUILDER_MODULES = [PACKAGE_NAME, '@bradygaster/squad-sdk', '@bradygaster/squad-sdk/builders'];

/** Runs the config, which is the user's code, afresh. */
export async function loadDefinition(
  root: string,
): Promise<{ file: string; definition: builders.SquadDefinition }> {
  const file = CONFIG_FILES.find((candidate) => fs.existsSync(path.join(root, candidate)));
  if (!file)
    throw new MissingError('There is no squad.config.ts to build from. "squad init --sdk" writes one.');
  const filename = path.join(root, file);
  const { createJiti } = await import('jiti');
  const jiti = createJiti(filename, {
    fsCache: false,
    moduleCache: false,
    virtualModules: Object.fromEntries(BUILDER_MODULES.map((name) => [name, { ...builders }])),
  });
  try {
    const source = plainText(fs.readFileSync(filename));
    const loaded = (await jiti.evalModule(source, { filename, async: true, forceTranspile: true })) as Record<
      string,
      unknown
    >;
    const exported = (loaded.default ?? loaded.config ?? loaded) as builders.SquadDefinition;
    if (!exported.team && !exported.agents)
      throw new Error('It defines no team. End it with "export default defineSquad({ team, agents })".');
    return { file, definition: builders.defineSquad(exported) };
  } catch (error) {
    throw new CorruptError(`${file} cannot be built. ${messageOf(error)}`);
  }
}
