import git from 'isomorphic-git';
import { hash } from 'node:crypto';
import { deflateSync } from 'node:zlib';
import { memfs } from 'memfs';

/** Git objects in memory. The repositories of one simulation share them, as clones do with alternates. */
export class MemoryObjects {
  place = { fs: { promises: memfs().fs.promises }, gitdir: '/git' };
  cache = new Map();
  ancestries = new Map();

  async write(type, content) {
    // Node hashes and compresses many times faster than isomorphic-git does.
    const wrapped = Buffer.concat([Buffer.from(`${type} ${content.length}\0`), content]);
    const oid = hash('sha1', wrapped);
    if (this.cache.has(oid)) return oid;
    await git.writeObject({ ...this.place, oid, format: 'deflated', object: deflateSync(wrapped) });
    this.cache.set(oid, { type, content });
    if (type === 'commit') {
      const parents = content.toString().matchAll(/^parent (\w+)$/gm);
      this.ancestries.set(
        oid,
        new Set([...parents].flatMap(([, parent]) => [parent, ...this.ancestries.get(parent)])),
      );
    }
    return oid;
  }

  /** A file as isomorphic-git finds it, without the cache or the product's readers. */
  async fileAt(commit, filepath) {
    return Buffer.from((await git.readBlob({ ...this.place, oid: commit, filepath })).blob).toString();
  }

  reaches(tip, commit) {
    return tip === commit || this.ancestries.get(tip).has(commit);
  }
}

/** Implements `Repository`. */
export class MemoryRepository {
  idBytes = 20;
  refs = new Map();

  constructor(objects, name) {
    this.objects = objects;
    this.name = name;
  }

  async readObject(id) {
    if (!this.objects.cache.has(id)) throw new Error(`No object ${id}`);
    return this.objects.cache.get(id);
  }

  writeObject(type, content) {
    return this.objects.write(type, content);
  }

  async resolveRef(name) {
    return this.refs.get(name);
  }

  async updateRefs(updates) {
    if (updates.some(({ name, before }) => this.refs.get(name) !== before)) return false;
    for (const { name, after } of updates) this.refs.set(name, after);
    return true;
  }

  async mergeBases(a, b) {
    const { ancestries } = this.objects;
    const common = [a, ...ancestries.get(a)].filter((id) => this.objects.reaches(b, id));
    return common.filter((id) => !common.some((other) => ancestries.get(other).has(id)));
  }

  async identity() {
    return { name: this.name, email: `${this.name}@example.com` };
  }
}

/** Implements `Remote`, with the faults of one sync: `offline`, `refuses`, and `beforePush` for a rival. */
export function memoryRemote(server, { offline, refuses, beforePush } = {}) {
  return {
    name: server.name,
    async fetch() {
      if (offline) throw new Error('unreachable');
      return new Map(server.refs);
    },
    async push(tips) {
      await beforePush?.();
      const rejected = new Map();
      for (const [name, tip] of tips) {
        const current = server.refs.get(name);
        if (refuses) rejected.set(name, 'declined');
        else if (current && !server.objects.reaches(tip, current)) rejected.set(name, 'fetch first');
        else server.refs.set(name, tip);
      }
      return rejected;
    },
  };
}
