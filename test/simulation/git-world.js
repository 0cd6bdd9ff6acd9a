import { rmSync, writeFileSync } from 'node:fs';
import { onTestFinished } from 'vitest';
import { sdk } from '../support/sdk.js';
import { sync as syncBox, unpublishedTeam } from '../sync/support.js';

/** The same as `memoryWorld`, with real repositories and the built SDK. */
export async function gitWorld(size, files) {
  const { first, remote: origin } = unpublishedTeam();
  const servers = { origin, mirror: first.addRemote('mirror') };
  const open = async (box) => {
    const workspace = await sdk.openSquad({ cwd: box.dir });
    onTestFinished(() => workspace.close());
    return workspace.state;
  };
  const states = [await open(first)];
  await states[0].transact(() => files);
  first.git('push', '-qu', 'origin', 'main');
  await syncBox(first);
  const boxes = [first];
  while (boxes.length < size) {
    const box = origin.clone();
    box.git('remote', 'add', 'mirror', servers.mirror.dir);
    await syncBox(box);
    boxes.push(box);
    states.push(await open(box));
  }

  async function sync(clone, remote, { offline, refuses, rival } = {}) {
    const [box, server] = [boxes[clone], servers[remote]];
    const hook = server.path('hooks/pre-receive');
    if (refuses) writeFileSync(hook, '#!/bin/sh\nexit 1\n', { mode: 0o755 });
    if (offline) box.git('remote', 'set-url', remote, server.path('unreachable'));
    const progress = (message) => {
      if (rival !== undefined && message.startsWith('Pushing'))
        boxes[rival].squad('sync', '--remote', remote);
    };
    const workspace = await sdk.openSquad({ cwd: box.dir, progress });
    try {
      await sdk.sync(workspace, { remote });
    } finally {
      workspace.close();
      rmSync(hook, { force: true });
      if (offline) box.git('remote', 'set-url', remote, server.dir);
    }
  }

  return {
    states,
    sync,
    tip: (clone) => boxes[clone].git('rev-parse', 'squad-state'),
    stored: (key) => origin.run('git', ['show', `squad-state:${key}`]).stdout,
  };
}
