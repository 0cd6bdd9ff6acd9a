import * as fs from 'node:fs';
import { relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { Sandbox } from '../support/sandbox.js';
import { decision, teamRepository } from '../support/teams.js';
import { fileWith, refused, skill, upstreamExport } from './support.js';

const ORG = {
  '.squad/decisions.md': decision('Encrypt backups'),
  '.squad/routing.md': '## Routing Table\n\n| Work Type | Route To |\n|---|---|\n| Invoices | Moss |\n',
  '.squad/skills/retry/SKILL.md': skill('retry', 'Org way.'),
  '.squad/agents/wren/history.md': 'NOT SHARED',
};
const urlOf = (box) => pathToFileURL(box.dir).href;

test('P7: a path that ends in .squad, on a git backend, is inherited live and never written to', () => {
  const org = teamRepository('orphan', ORG);
  const before = org.fingerprint({ withGitDir: true });
  const box = teamRepository();
  box.at('src').squad('upstream', 'add', relative(box.path('src'), org.path('.squad')), '--name', 'org');
  expect(box.json('upstream', 'list')[0].source).toBe(
    relative(box.dir, org.path('.squad')).replaceAll('\\', '/'),
  );
  expect(box.squad('context', 'wren')).toMatch(/Encrypt backups/);
  expect(box.squad('search', 'backups')).toContain('org');
  expect(box.squad('route', 'fix the invoices')).toMatch(/Moss[^]*org/);
  expect(box.squad('upstream', 'show')).not.toContain('NOT SHARED');
  expect(org.fingerprint({ withGitDir: true })).toEqual(before);

  org.squad('state', 'append', 'decisions.md', { input: decision('Rotate keys') });
  expect(box.squad('upstream', 'show')).toContain('Rotate keys');
  fs.renameSync(org.path('.squad'), org.path('gone'));
  const { stdout, stderr } = box.trySquad('upstream', 'show');
  expect(stdout).toContain('Encrypt backups');
  expect(stderr).toContain('last copy');
});

test.each(['local', 'git-notes'])(
  'a git source on %s is copied, synced, and kept while it is away',
  (backend) => {
    const org = teamRepository(backend, ORG);
    const box = teamRepository();
    box.squad('upstream', 'add', urlOf(org), '--name', 'org', '--ref', 'main');
    expect(box.git('status', '--porcelain', '-uall')).toBe('?? .squad/upstream.json');
    box.commit();
    org.squad('state', 'append', 'decisions.md', { input: decision('Rotate keys') });
    org.git('rm', '-rq', '.squad/skills');
    org.commit();
    box.squad('upstream', 'sync');
    expect(box.git('status', '--porcelain')).toBe('');

    fs.renameSync(org.path('.git'), org.path('gone'));
    expect(refused(box, 'upstream', 'sync')).toContain('last copy');
    const shown = box.squad('upstream', 'show');
    expect(shown).toContain('Rotate keys');
    expect(shown).not.toContain('Org way.');
    box.squad('upstream', 'remove', 'org');
    expect(box.exists('.squad/_upstream_repos/org')).toBe(false);
  },
);

test('later sources win, and the team wins over all', () => {
  const box = teamRepository('local', { '.squad/skills/own/SKILL.md': skill('own') });
  box.squad('upstream', 'add', new Sandbox().write(ORG).dir, '--name', 'org');
  box.squad(
    'upstream',
    'add',
    fileWith(upstreamExport({ skills: [skill('retry'), skill('own')] }), 'later.json'),
  );
  const skills = box.json('upstream', 'show').filter(({ key }) => key.startsWith('skills/'));
  expect(skills.map(({ source, key, overriddenBy }) => [source, key.split('/')[1], overriddenBy])).toEqual([
    ['org', 'retry', 'later'],
    ['later', 'own', 'this team'],
    ['later', 'retry', undefined],
  ]);
});

test.skipIf(process.platform === 'win32')('a symbolic link in a source is not followed', () => {
  const org = Sandbox.repository('--object-format=sha256').write(ORG);
  fs.mkdirSync(org.path('.squad/identity'));
  fs.symlinkSync(fileWith('PRIVATE'), org.path('.squad/identity/wisdom.md'));
  const box = teamRepository();
  box.squad('upstream', 'add', org.commit().dir, '--name', 'live');
  box.squad('upstream', 'add', urlOf(org), '--name', 'cloned');
  const shown = box.squad('upstream', 'show');
  expect(shown).toContain('[cloned] decisions.md');
  expect(shown).not.toContain('PRIVATE');
});

test('no source, name or ref becomes an option, a command or a path outside', () => {
  const [org, box] = [teamRepository(), teamRepository()];
  expect(refused(box, 'upstream', 'add', 'ext::touch ran')).toContain('not a git address');
  expect(refused(box, 'upstream', 'add', org.dir, '--name', '..')).toContain('--name');
  expect(refused(box, 'upstream', 'add', urlOf(org), '--ref=--upload-pack=x')).toContain(
    'not the name of a branch',
  );
  expect(refused(box, 'upstream', 'add', urlOf(org), '--ref', 'nope')).toContain('no branch or tag');
  expect(refused(box, 'upstream', 'add', '.')).toContain('itself');
  expect(refused(box, 'upstream', 'add', 'file://me:hunter2@/nowhere')).not.toContain('hunter2');

  const sources = [`--upload-pack=touch ${box.path('ran')}`, `ext::touch ${box.path('ran')}`];
  const upstreams = sources.map((source, index) => ({ name: `u${index}`, type: 'git', source }));
  box.write({ '.squad/upstream.json': JSON.stringify({ upstreams }) });
  expect(refused(box, 'upstream', 'sync')).toContain('Nothing is inherited');
});
