import { expect, onTestFinished, test, vi } from 'vitest';
import { sdk } from '../support/sdk.js';
import { teamRepository } from '../support/teams.js';

/** Writes with the dice fixed, and gives the git commands that ran. */
async function writeWith(box, chance) {
  const squad = await sdk.openSquad({ cwd: box.dir });
  vi.stubEnv('GIT_TRACE', box.path('.git/trace'));
  const dice = vi.spyOn(Math, 'random').mockReturnValue(chance);
  onTestFinished(() => void vi.unstubAllEnvs());
  await squad.state.append('identity/now.md', '- More.\n');
  dice.mockRestore();
  squad.close();
  return () => box.read('.git/trace');
}

const PATIENT = { timeout: 60_000 };

test('a write now and then packs the loose versions', async () => {
  const box = teamRepository('orphan');
  await writeWith(box, 0);
  await expect.poll(() => box.git('count-objects', '-v'), PATIENT).toMatch(/^packs: 1$/m);
  expect(box.squad('state', 'read', 'identity/now.md')).toContain('- More.');
});

test("a write now and then starts git's maintenance, and packs nothing where that is turned off", async () => {
  const box = teamRepository('orphan');
  box.git('config', 'gc.auto', '0');
  await writeWith(box, 0);
  const trace = await writeWith(box, 0.9999);
  await expect.poll(trace, PATIENT).toContain('maintenance run --auto');
  expect(trace()).not.toContain('repack');
});

test('a move stores no second copy of a committed file, and a first of an edited one', () => {
  const box = teamRepository('local');
  box.git('gc', '-q');
  box.write({ '.squad/identity/now.md': 'Not committed.\n' }).squad('upgrade', '--state-backend', 'orphan');
  const isLoose = (key) =>
    box.exists(box.git('rev-parse', `squad-state:${key}`).replace(/^../, '.git/objects/$&/'));
  expect(['decisions.md', 'identity/now.md'].map(isLoose)).toEqual([false, true]);
  box.git('fsck', '--strict');
});
