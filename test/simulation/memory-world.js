import { GitBackend } from '../../src/backends/git-backend.ts';
import { syncRef } from '../../src/sync/exchange.ts';
import { MemoryObjects, memoryRemote, MemoryRepository } from './memory-repository.js';
import { REMOTES } from './schedule.js';

const REF = 'refs/heads/squad-state';

/** Outside the bundle, the secret scanner runs a profiler that slows with every call. */
class UnscreenedBackend extends GitBackend {
  transact(transaction, options) {
    return super.transact(transaction, { ...options, allowSecret: true });
  }
}

/** Clones and remotes in memory, under the real backend and the real sync. */
export async function memoryWorld(size, files) {
  const objects = new MemoryObjects();
  const servers = new Map(REMOTES.map((name) => [name, new MemoryRepository(objects, name)]));
  const clones = Array.from({ length: size }, (_, index) => new MemoryRepository(objects, `clone${index}`));
  const states = clones.map((clone) => new UnscreenedBackend('orphan', clone, REF));
  await states[0].transact(() => files);
  for (const clone of clones) clone.refs.set(REF, clones[0].refs.get(REF));

  async function sync(clone, remote, { rival, ...faults } = {}) {
    const server = servers.get(remote);
    let waiting = rival !== undefined;
    const beforePush = async () => {
      if (waiting) await sync(rival, remote);
      waiting = false;
    };
    await syncRef(clones[clone], memoryRemote(server, { ...faults, beforePush }), REF);
    await beforePush();
  }

  const tip = (clone) => clones[clone].refs.get(REF);
  return { states, sync, tip, stored: (key) => objects.fileAt(tip(0), key) };
}
