// What Squad reads from git's files itself must be what git would answer.
import * as fs from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { parsePlainConfig } from '../../src/git/config-files.ts';
import { findCheckout } from '../../src/git/find-checkout.ts';
import { GitConfig, setLocalConfig } from '../../src/git/git-config.ts';
import { GitRepository } from '../../src/git/git-repository.ts';
import { possiblyIgnored } from '../../src/git/ignore-rules.ts';
import { Sandbox } from '../support/sandbox.js';

async function open(box) {
  const git = new GitRepository(await findCheckout(fs.realpathSync(box.dir)));
  onTestFinished(() => (git.close(), void vi.unstubAllEnvs()));
  return git;
}

describe('configuration', () => {
  test('a file that is read as plain means the same to git', async () => {
    const box = new Sandbox();
    const piece = fc.constantFrom(
      ...'a é  "  \\" \\\\ \\n \\ ; # = "b;c" "" ]'.split(/ (?! )/),
      ' ',
      '\t',
      '\u00a0',
    );
    const line = fc.oneof(
      {
        weight: 1,
        arbitrary: fc.constantFrom('[Core]', '[a "B.c"]', '[a ""]', '[a.B]', '[a] b = c', '# x', '', ' key'),
      },
      {
        weight: 3,
        arbitrary: fc
          .tuple(fc.constantFrom('\tKey = ', 'b=', 'b\t=\t'), fc.array(piece, { maxLength: 4 }))
          .map(([start, pieces]) => start + pieces.join('')),
      },
    );
    let compared = 0;
    const agrees = fc.property(
      fc.array(line, { maxLength: 3 }),
      fc.constantFrom('\n', '\r\n'),
      (lines, end) => {
        const text = ['[first]', ...lines, ''].join(end);
        const settings = parsePlainConfig(text);
        if (!settings) return;
        compared++;
        const listed = box.write({ config: text }).git('config', '--file', 'config', '--list', '-z');
        const fromGit = listed.split('\0').slice(0, -1);
        expect(settings.map((pair) => pair.join('\n'))).toEqual(
          fromGit.map((row) => (row.includes('\n') ? row : `${row}\ntrue`)),
        );
      },
    );
    await fc.assert(agrees, { seed: 20_310_405, numRuns: 600 });
    expect(compared).toBeGreaterThan(150);
  });

  test.each([
    ['the repository over the user', { local: '[squad]\nremote = here\n' }, 'here'],
    ['the home file over the XDG one', { xdg: '[squad]\nremote = xdg\n' }, 'home'],
    ['an included file', { local: '[include]\npath = more\n' }, 'included'],
    ['the environment', { env: { GIT_CONFIG_PARAMETERS: "'squad.remote=given'" } }, 'given'],
  ])('takes %s', async (_, { local = '', xdg = '', env = {} }, expected) => {
    const box = Sandbox.repository().write({
      'home/.gitconfig': '[Squad]\n\tRemote = home\n',
      'home/.config/git/config': xdg,
      '.git/more': '[squad]\nremote = included\n',
    });
    fs.appendFileSync(box.path('.git/config'), local);
    const git = await open(box);
    for (const [name, value] of Object.entries({ HOME: box.path('home'), ...env })) vi.stubEnv(name, value);
    expect((await GitConfig.fromGit(git)).get('squad.remote')).toBe(expected);
    expect((await git.config()).get('squad.remote')).toBe(expected);
  });

  test.each(['sh "$(pwd)" %O \\ || exit 1', ' a; b # c ', 'two\nlines'])(
    'sets %j, and removes it',
    async (value) => {
      const box = Sandbox.repository();
      const [git, before] = [await open(box), box.read('.git/config')];
      for (const wanted of [value, value, 'other']) {
        await setLocalConfig(git, 'merge.squad.driver', wanted);
        expect(box.run('git', ['config', '-z', '--get-all', 'merge.squad.driver']).stdout).toBe(
          `${wanted}\0`,
        );
      }
      await setLocalConfig(git, 'merge.squad.driver', undefined);
      expect(box.read('.git/config')).toBe(before);
    },
  );

  test.each([
    ['read-only', (file) => fs.chmodSync(file, 0o444)],
    ['hard-linked to a copy', (file) => fs.linkSync(file, `${file}.copy`)],
  ])('replaces a file that is %s, as git does', async (_, prepare) => {
    const box = Sandbox.repository();
    const [file, before] = [box.path('.git/config'), box.read('.git/config')];
    prepare(file);
    const original = fs.openSync(file, 'r');
    onTestFinished(() => fs.closeSync(original));
    await setLocalConfig(await open(box), 'merge.squad.driver', 'true');
    expect(box.git('config', 'merge.squad.driver')).toBe('true');
    expect(fs.readFileSync(original, 'utf8')).toBe(before);
  });

  test.each([
    ['user.name', 'Ada Quill'],
    ['user.name', ' <Ada> Quill, '],
    ['author.name', 'Åsa'],
    ['author.email', 'ada@example.com'],
  ])('names the author as git does with %s %j', async (key, value) => {
    const box = Sandbox.repository();
    box.git('config', key, value);
    const { name, email } = await (await open(box)).identity();
    expect(box.git('var', 'GIT_AUTHOR_IDENT').replace(/ \d+ \S+$/, '')).toBe(`${name} <${email}>`);
  });
});

test('refs are found loose, packed, symbolic, deleted and unborn', async () => {
  const box = Sandbox.repository();
  const git = await open(box);
  const names = ['main', 'work', 'work/below', 'folder', 'folder/work', 'link'].map(
    (name) => `refs/heads/${name}`,
  );
  for (const step of [
    ['status'],
    ['commit', '--allow-empty', '-m', 'One'],
    ['branch', 'work'],
    ['branch', 'folder/work'],
    ['pack-refs', '--all'],
    ['commit', '--allow-empty', '-m', 'Two'],
    ['symbolic-ref', 'refs/heads/link', 'refs/heads/work'],
    ['switch', '--detach', 'work'],
    ['branch', '-D', 'work'],
  ]) {
    box.git(...step);
    git.close();
    const found = [
      await git.resolve('HEAD'),
      ...(await Promise.all(names.map((name) => git.resolveRef(name)))),
    ];
    expect(found).toEqual(
      ['HEAD', ...names].map(
        (name) => box.run('git', ['rev-parse', '-q', '--verify', name]).stdout.trim() || undefined,
      ),
    );
  }
});

test('git is asked about files in another repository or beyond a link', async () => {
  const box = Sandbox.repository().write({ 'plain/a.md': '' });
  box.git('init', 'inner');
  fs.symlinkSync('plain', box.path('link'));
  const { checkout } = await open(box);
  const files = ['inner/deep/a.md', 'link/a.md'];
  expect(possiblyIgnored(checkout, files)).toEqual(files);
});

test('no file that git ignores is ruled out', async () => {
  const box = Sandbox.repository();
  box.git('config', 'core.ignoreCase', 'true');
  const { checkout } = await open(box);
  vi.stubEnv('XDG_CONFIG_HOME', box.path('.git/xdg'));
  const files = ['top.md', 'team/Log/a b.md', 'team/log/[x].txt', 'team/#now', 'team/zoë.md'];
  const pieces = [
    'team',
    'LOG',
    'a\\ b',
    '.md',
    '/',
    '/',
    '*',
    '**',
    '?',
    '[t#[]',
    '[!x]',
    '\\[x]',
    '\\#',
    'op',
    ' ',
    '!',
    'ë',
  ];
  const rule = fc
    .array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 4 })
    .map((parts) => parts.join(''));
  const places = ['.gitignore', 'team/.gitignore', '.git/info/exclude', '.git/xdg/git/ignore'];
  let ignoredInAll = 0;
  const keepsIgnored = fc.property(
    rule,
    fc.constantFrom(...places),
    fc.boolean(),
    (text, place, onWindows) => {
      box.write(Object.fromEntries(places.map((file) => [file, ''])));
      box.write({ [place]: onWindows ? `\ufeff${text}\r\n` : text });
      const { stdout } = box.run('git', ['check-ignore', '-z', '--stdin'], { input: files.join('\0') });
      const ignored = stdout.split('\0').slice(0, -1);
      ignoredInAll += ignored.length;
      expect(possiblyIgnored(checkout, files)).toEqual(expect.arrayContaining(ignored));
    },
  );
  await fc.assert(keepsIgnored, { seed: 20_310_405, numRuns: 400 });
  expect(ignoredInAll).toBeGreaterThan(100);
});
