import { childKey, type Key } from '../../backends/key.ts';
import { Snapshot, type Child } from '../../backends/snapshot.ts';
import { RefusedError } from '../../errors.ts';

/** What a linked team shares beyond its definition. A final slash takes in the whole folder. */
export const SHARED_MEMORY = [
  'decisions.md',
  'decisions-archive.md',
  'decisions/inbox/',
  'directives.md',
  'identity/wisdom.md',
];
export const INHERITED_KEYS = [...SHARED_MEMORY, 'skills/', 'casting/policy.json', 'routing.md'];

/** Some keys of another team. What we refuse to read there, such as a symbolic link, counts as absent. */
export class PartialSnapshot extends Snapshot {
  private readonly whole: Snapshot;
  private readonly parts: readonly string[];

  constructor(whole: Snapshot, parts: readonly string[]) {
    super();
    this.whole = whole;
    this.parts = parts;
  }

  async readKey(key: Key): Promise<Buffer | undefined> {
    return this.includes(key) ? unlessRefused(this.whole.readKey(key)) : undefined;
  }

  async children(folder: Key): Promise<Child[]> {
    const children = (await unlessRefused(this.whole.children(folder))) ?? [];
    return children.filter(({ name, kind }) => {
      const key = childKey(folder, name);
      return (
        this.includes(key) || (kind === 'folder' && this.parts.some((part) => part.startsWith(`${key}/`)))
      );
    });
  }

  private includes(key: string): boolean {
    return this.parts.some((part) => (part.endsWith('/') ? key.startsWith(part) : key === part));
  }
}

async function unlessRefused<T>(result: Promise<T>): Promise<T | undefined> {
  try {
    return await result;
  } catch (error) {
    if (error instanceof RefusedError) return undefined;
    throw error;
  }
}
