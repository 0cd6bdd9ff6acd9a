// Times export and import of generated memory. Run `npm run build` first.
import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const { bin } = JSON.parse(fs.readFileSync(new URL('../package.json', import.meta.url)));
const BIN = fileURLToPath(new URL(`../${bin.squad}`, import.meta.url));
const RUNS = 3;
const AGENTS_PER_MB = 4;
const scratch = fs.mkdtempSync(join(tmpdir(), 'squad-portability-'));
const env = { ...process.env, HOME: scratch, USERPROFILE: scratch, GIT_CONFIG_NOSYSTEM: '1' };
const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, env, stdio: 'pipe' });
const squad = (cwd, ...args) => run(cwd, process.execPath, BIN, ...args);

function repository() {
  const dir = fs.mkdtempSync(join(scratch, 'repo-'));
  run(dir, 'git', 'init', '-q');
  return dir;
}

function entries(topic, bytes) {
  let text = '';
  for (let n = 0; text.length < bytes; n++) {
    const why = `Case ${n} of ${topic} showed that the queue needs ${(n * 7919) % 1000} retries. `.repeat(4);
    text += `\n### ${n % 10 ? '2026-03-01:' : 'Sprint'} ${topic} ${n}\n**Why:** ${why}\n`;
  }
  return text;
}

/** Half of the memory is decisions, and half is histories. */
function team(megabytes, backend) {
  const dir = repository();
  const agents = Array.from({ length: megabytes * AGENTS_PER_MB }, (_, n) => `agent${n}`);
  const half = megabytes * 2 ** 19;
  const files = {
    'team.md': `## Members\n\n| Name | Role |\n|---|---|\n${agents.map((id) => `| ${id} | Dev |\n`).join('')}`,
    'decisions.md': entries('decision', half),
  };
  for (const id of agents) {
    files[`agents/${id}/charter.md`] = `# ${id} — Dev\n`;
    files[`agents/${id}/history.md`] = entries(id, half / agents.length);
  }
  for (const [key, text] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(dir, '.squad', key)), { recursive: true });
    fs.writeFileSync(join(dir, '.squad', key), text);
  }
  run(dir, 'git', 'add', '-A');
  run(dir, 'git', 'commit', '-qm', 'Add the team');
  if (backend !== 'local') squad(dir, 'upgrade', '--state-backend', backend);
  return dir;
}

function medianMs(prepare, ...args) {
  const times = Array.from({ length: RUNS }, prepare).map((dir) => {
    const start = performance.now();
    squad(dir, ...args);
    return performance.now() - start;
  });
  return Math.round(times.sort((a, b) => a - b)[RUNS >> 1]);
}

try {
  fs.writeFileSync(join(scratch, '.gitconfig'), '[user]\nname = Bench\nemail = bench@example.com\n');
  console.log(
    '| Memory | Backend | Export (ms) | Import into an empty repository (ms) | Import with --force (ms) |',
  );
  console.log('|---|---|--:|--:|--:|');
  for (const backend of ['local', 'orphan']) {
    for (const megabytes of [1, 10]) {
      const [dir, file] = [team(megabytes, backend), join(scratch, 'team.json')];
      const times = [
        medianMs(() => dir, 'export', '--out', file),
        medianMs(repository, 'import', file),
        medianMs(() => dir, 'import', file, '--force'),
      ];
      console.log(`| ${megabytes} MB | ${backend} | ${times.join(' | ')} |`);
    }
  }
} finally {
  fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
}
