import { parseKey, type Key } from '../../backends/key.ts';
import { classOf } from '../../backends/ownership.ts';
import { CorruptError, RefusedError } from '../../errors.ts';
import { plainText, slugify } from '../../text.ts';
import { readManifest, type Manifest } from './manifest.ts';

/** What a plugin adds to a team. */
export interface Bundle {
  name: string;
  version?: string;
  /** By the key that each is to have. */
  files: Map<Key, Buffer>;
  decisions: string;
}

/** Sorts a plugin's files, given by path. Anything that is not an agent, a skill or a decision is left out. */
export async function readBundle(folderName: string, contents: Map<string, Buffer>): Promise<Bundle> {
  const manifest = await readManifest((file) => contents.get(file));
  const files = manifest.files ? declaredFiles(manifest, contents) : new Map<Key, Buffer>();
  for (const [path, content] of manifest.files ? [] : contents) {
    const key = contents.has('SKILL.md') ? `skills/${folderName}/${path}` : keyOf(slugify(folderName), path);
    if (key) files.set(parseKey(key), content);
  }
  const decisions = plainText(contents.get('decisions.md'));
  if (files.size === 0 && !decisions.trim())
    throw new CorruptError(
      `${folderName} is not a plugin: it has no charter.md, agents/, skills/ or decisions.md.`,
    );
  return { name: folderName, version: manifest.version, files, decisions };
}

function keyOf(plugin: string, path: string): string | undefined {
  if (path === 'charter.md') return `agents/${plugin}/charter.md`;
  if (path === 'skills/SKILL.md') return `skills/${plugin}/SKILL.md`;
  if (/^skills\/[^/]+\//.test(path)) return path;
  const [, folder, name = ''] = /^(agents|skills)\/([^/]+?)(?:\/charter|\.agent)?\.md$/.exec(path) ?? [];
  if (!slugify(name) || name.toLowerCase() === 'readme') return undefined;
  return folder === 'agents' ? `agents/${slugify(name)}/charter.md` : `skills/${name}/SKILL.md`;
}

function declaredFiles({ files = [] }: Manifest, contents: Map<string, Buffer>): Map<Key, Buffer> {
  return new Map(
    files.map(({ source, target }) => {
      const key = parseKey(target);
      const content = contents.get(source.replace(/^\.\//, ''));
      if (!content)
        throw new CorruptError(`The manifest names ${source}, which is not a file in the plugin.`);
      if (/^[\\/]/.test(target) || !isPluginKey(key))
        throw new RefusedError(
          `The manifest would write ${target}. A plugin may add only charters, skills and folders of its own.`,
        );
      return [key, content];
    }),
  );
}

/** The roster, settings, casting, plugin lists and memory are the team's own. */
export function isPluginKey(key: Key): boolean {
  return classOf(key) === 'definition' && /^(?!casting\/|plugins\/[^/]+$|\.)[^/]+\//i.test(key);
}
