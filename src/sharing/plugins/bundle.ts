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
  executable: Set<Key>;
  decisions: string;
}

export interface PluginFolder {
  /** By path. */
  contents: Map<string, Buffer>;
  isExecutable(path: string): boolean | Promise<boolean>;
}

/** Sorts a plugin's files. Anything that is not an agent, a skill or a decision is left out. */
export async function readBundle(name: string, { contents, isExecutable }: PluginFolder): Promise<Bundle> {
  const manifest = await readManifest((file) => contents.get(file));
  const paths = manifest.files ? declaredPaths(manifest.files, contents) : foundPaths(name, contents);
  const decisions = plainText(contents.get('decisions.md'));
  if (paths.size === 0 && !decisions.trim())
    throw new CorruptError(
      `${name} is not a plugin: it has no charter.md, agents/, skills/ or decisions.md.`,
    );
  const bundle: Bundle = {
    name,
    version: manifest.version ?? undefined,
    files: new Map(),
    executable: new Set(),
    decisions,
  };
  for (const [key, path] of paths) {
    bundle.files.set(key, contents.get(path)!);
    if (key.startsWith('skills/') && (await isExecutable(path))) bundle.executable.add(key);
  }
  return bundle;
}

function foundPaths(name: string, contents: Map<string, Buffer>): Map<Key, string> {
  const paths = new Map<Key, string>();
  for (const path of contents.keys()) {
    const key = contents.has('SKILL.md') ? `skills/${name}/${path}` : keyOf(slugify(name), path);
    if (key) paths.set(parseKey(key), path);
  }
  return paths;
}

function keyOf(plugin: string, path: string): string | undefined {
  if (path === 'charter.md') return `agents/${plugin}/charter.md`;
  if (path === 'skills/SKILL.md') return `skills/${plugin}/SKILL.md`;
  if (/^skills\/[^/]+\//.test(path)) return path;
  const [, folder, name = ''] = /^(agents|skills)\/([^/]+?)(?:\/charter|\.agent)?\.md$/.exec(path) ?? [];
  if (!slugify(name) || name.toLowerCase() === 'readme') return undefined;
  return folder === 'agents' ? `agents/${slugify(name)}/charter.md` : `skills/${name}/SKILL.md`;
}

function declaredPaths(
  files: NonNullable<Manifest['files']>,
  contents: Map<string, Buffer>,
): Map<Key, string> {
  return new Map(
    files.map(({ source, target }) => {
      const key = parseKey(target);
      const path = source.replaceAll('\\', '/').replace(/^\.\//, '');
      if (!contents.has(path))
        throw new CorruptError(`The manifest names ${source}, which is not a file in the plugin.`);
      if (/^[\\/]/.test(target) || !isPluginKey(key))
        throw new RefusedError(
          `The manifest would write ${target}. A plugin may add only charters, skills and folders of its own.`,
        );
      return [key, path];
    }),
  );
}

/** The roster, settings, casting, plugin lists and memory are the team's own. */
export function isPluginKey(key: Key): boolean {
  return classOf(key) === 'definition' && /^(?!casting\/|plugins\/[^/]+$|\.)[^/]+\//i.test(key);
}
