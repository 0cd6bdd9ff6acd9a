import { openSquad } from '../../dist/index.js';
import { addActivity, addNotes } from './add-activity.js';
import { addCommits, addPacks } from './grow-history.js';
import { elapsed } from './measure.js';
import { commitAll, git, ours, publish, teamRepository } from './scratch.js';

/** A published team of that size on that backend, and the milliseconds that its move there took. */
export async function sizedRepository(size, backend) {
  const root = teamRepository(size);
  addActivity(root, size);
  commitAll(root);
  const moveTime = await elapsed(() => ours.run(root, ['upgrade', '--state-backend', backend]));
  commitAll(root);
  const workspace = await openSquad({ cwd: root });
  const { ref } = await workspace.authority();
  await workspace.close();
  await addCommits(root, ref ?? 'refs/heads/main', `${ref ? '' : '.squad/'}identity/now.md`, size.commits);
  git(root, 'reset', '-q', '--hard');
  if (backend === 'two-layer') addNotes(root, size);
  publish(root);
  await addPacks(root, size.packBytes);
  git(root, 'repack', '-q');
  git(root, 'prune-packed');
  return { root, moveTime };
}
