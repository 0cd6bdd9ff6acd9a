import * as fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { Sandbox } from '../support/sandbox.js';
import { decision, TEAM_FILES, teamRepository } from '../support/teams.js';
import { isExecutable, refused, skill } from './support.js';

function setUp(backend, files) {
  const market = Sandbox.repository().write({
    'README.md': '# Kit\n',
    'docs/guide.md': 'Not a plugin.\n',
    'aws/README.md': '# AWS\n\nDeploys to the cloud.\n',
    'aws/charter.md': '# Nimbus — Cloud Engineer\n\n## What I Own\n\n- Terraform\n',
    'aws/skills/lambda.md': skill('lambda'),
    'aws/skills/iam/SKILL.md': skill('iam'),
    'aws/decisions.md': '# Decisions\r\n\r\n## Tag every resource\r\nUse the team tag.\r\n',
    'aws/install.sh': 'touch ran\n',
  });
  if (process.platform !== 'win32') fs.symlinkSync('../../README.md', market.path('aws/skills/link.md'));
  const box = teamRepository(backend, files);
  box.squad('plugin', 'marketplace', 'add', market.commit().dir, '--name', 'kit');
  return { market, box };
}

test('a plugin is found, installed at a recorded commit, and removed', () => {
  const { market, box } = setUp('orphan');
  expect(box.squad('plugin', 'marketplace', 'browse', 'kit')).toBe('kit/aws  Deploys to the cloud.\n');
  expect(box.json('plugin', 'search', 'LAMBDA')).toHaveLength(1);
  expect(box.json('plugin', 'search', 'react')).toEqual([]);
  expect(box.json('plugin', 'install', 'kit/aws').written).toEqual([
    'agents/aws/charter.md',
    'skills/iam/SKILL.md',
    'skills/lambda/SKILL.md',
  ]);
  expect(box.squad('context', 'Nimbus')).toContain('Tag every resource');
  expect(box.json('plugin', 'install', 'aws')).toMatchObject({ written: [], decisions: 0 });

  box.squad('plugin', 'marketplace', 'remove', 'kit');
  expect(box.json('plugin', 'list')).toMatchObject([{ id: 'aws', commit: market.git('rev-parse', 'HEAD') }]);
  box.write({ '.squad/skills/iam/SKILL.md': 'Edited.\n' });
  expect(box.json('plugin', 'remove', 'aws').kept).toEqual(['skills/iam/SKILL.md']);
  expect(box.exists('.squad/skills/lambda')).toBe(false);
  expect(box.read('.squad/team.md')).toBe(TEAM_FILES['.squad/team.md']);
  expect(box.squad('state', 'read', 'decisions.md')).toBe(TEAM_FILES['.squad/decisions.md']);
});

test("--agent seeds one member; neither an install nor an update replaces the team's files", () => {
  const { market, box } = setUp('local', { '.squad/skills/iam/SKILL.md': 'Ours.\n' });
  expect(refused(box, 'plugin', 'install', 'kit/aws', '--agent', 'nobody')).toContain('not on the team');
  expect(box.json('plugin', 'install', 'kit/aws', '--agent', 'Moss')).toMatchObject({
    kept: ['skills/iam/SKILL.md'],
    members: [],
  });
  expect(box.read('.squad/agents/moss/history.md')).toMatch(/Terraform[^]*skills\/lambda/);
  expect(box.read('.squad/agents/wren/history.md')).not.toContain('aws');

  market.write({ 'aws/skills/lambda.md': 'Newer.\n', 'aws/decisions.md': decision('Tag nothing') }).commit();
  box.squad('plugin', 'install', 'kit/aws', '--agent', 'Moss');
  expect(['lambda', 'iam'].map((name) => box.read(`.squad/skills/${name}/SKILL.md`))).toEqual([
    'Newer.\n',
    'Ours.\n',
  ]);
  expect(box.read('.squad/decisions.md')).toBe(TEAM_FILES['.squad/decisions.md'] + decision('Tag nothing'));
  box.squad('undo');
  expect(box.read('.squad/skills/lambda/SKILL.md')).toBe(skill('lambda'));
});

test('a packed plugin installs in another team', () => {
  const source = teamRepository('local', {
    '.squad/decisions.md': decision('React hooks only') + decision('Use Redis'),
    '.squad/skills/hooks/SKILL.md': skill('hooks'),
    '.squad/skills/other/SKILL.md': skill('other'),
    '.squad/skills/single.md': skill('single'),
  });
  expect(refused(source, 'plugin', 'pack', 'react', '--skill', 'nope')).toContain('hooks, other');
  source.squad('plugin', 'pack', 'react', '--skill', 'hooks', '--skill', 'single', '--decision', 'react');
  const box = teamRepository();
  expect(box.json('plugin', 'install', source.path('react')).written).toEqual([
    'skills/hooks/SKILL.md',
    'skills/single/SKILL.md',
  ]);
  expect(box.read('.squad/decisions.md')).toBe(
    TEAM_FILES['.squad/decisions.md'] + decision('React hooks only'),
  );
});

test("a manifest reads only the plugin and writes only a plugin's places", () => {
  const box = teamRepository();
  const plugin = (source, target) =>
    new Sandbox().write({
      'a.md': 'A\n',
      'plugin.yaml': `files:\n  - { source: ${source}, target: ${target} }\n`,
    }).dir;
  for (const target of ['../README.md', 'config.json', 'templates/x.cjs', 'plugins/installed.json'])
    expect(refused(box, 'plugin', 'install', plugin('a.md', target))).toContain(target);
  expect(refused(box, 'plugin', 'install', plugin(box.path('README.md'), 'skills/a/SKILL.md'))).toContain(
    'not a file in the plugin',
  );
  box.squad('plugin', 'install', plugin('a.md', 'knowledge/a.md'));
  expect(box.read('.squad/knowledge/a.md')).toBe('A\n');
});

test.skipIf(process.platform === 'win32')(
  'a script stays executable through pack and either kind of install',
  () => {
    const source = teamRepository('local', {
      '.squad/skills/ship/SKILL.md': skill('ship'),
      '.squad/skills/ship/go.sh': 'true\n',
    });
    fs.chmodSync(source.path('.squad/skills/ship/go.sh'), 0o755);
    const market = Sandbox.repository();
    source.squad('plugin', 'pack', 'ship', '--skill', 'ship', '--out', market.path('ship'));
    market.commit();
    for (const plugin of ['kit/ship', market.path('ship')]) {
      const box = teamRepository();
      box.squad('plugin', 'marketplace', 'add', market.dir, '--name', 'kit');
      box.squad('plugin', 'install', plugin);
      expect(
        ['go.sh', 'SKILL.md'].map((file) => isExecutable(box.path(`.squad/skills/ship/${file}`))),
      ).toEqual([true, false]);
    }
  },
);

test('two plugins in folders of the same name are told apart by their manifests', () => {
  const box = teamRepository();
  for (const id of ['one', 'two']) {
    const folder = new Sandbox().write({
      'plugin/plugin.yaml': `id: ${id}\nversion: 1.10\ndescription:\nfiles:\n`,
      [`plugin/skills/${id}.md`]: skill(id),
    });
    box.squad('plugin', 'install', folder.path('plugin'));
  }
  expect(box.json('plugin', 'list')).toMatchObject([{ id: 'one', version: '1.10' }, { id: 'two' }]);
  expect(box.read('.squad/skills/one/SKILL.md')).toBe(skill('one'));
});

test('M6: a preview of an install changes nothing, in .git either', () => {
  const { box } = setUp('orphan');
  const before = box.fingerprint({ withGitDir: true });
  expect(box.squad('plugin', 'install', 'kit/aws', '--dry-run')).toContain('Tag every resource');
  expect(box.fingerprint({ withGitDir: true })).toEqual(before);
});

test('a marketplace is a repository, and one that is away stops only an install that could mean it', () => {
  const { box } = setUp('local');
  expect(refused(box, 'plugin', 'marketplace', 'add', './README.md')).toContain('not a git repository');
  box.squad('plugin', 'marketplace', 'add', pathToFileURL(box.path('away')).href);
  expect(box.json('plugin', 'search', 'about', 'iam')).toHaveLength(1);
  expect(refused(box, 'plugin', 'install', 'aws')).toContain('MARKETPLACE/aws');
  box.squad('plugin', 'install', 'kit/aws');
  box.squad('plugin', 'remove', 'aws');
  expect(box.json('plugin', 'install', 'kit/aws').members).toEqual(['Nimbus']);
});
