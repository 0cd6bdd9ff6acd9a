import { beforeAll, describe, expect, test } from 'vitest';
import { runWithSdk, sdk } from '../support/sdk.js';
import { BACKENDS, teamRepository } from '../support/teams.js';

class MapSnapshot extends sdk.Snapshot {
  constructor(files) {
    super();
    this.stored = files;
  }

  async readKey(key) {
    return this.stored.get(key);
  }

  async children(folder) {
    const prefix = folder && `${folder}/`;
    const below = [...this.stored.keys()]
      .filter((key) => key.startsWith(prefix))
      .map((key) => key.slice(prefix.length).split('/'));
    const children = below.map(([name, ...deeper]) => [
      name,
      { name, kind: deeper.length > 0 ? 'folder' : 'file', version: `${Math.random()}` },
    ]);
    return [...new Map(children).values()];
  }
}

class MapBackend extends sdk.StateBackend {
  name = 'map';
  files = new Map();

  async snapshot() {
    return new MapSnapshot(this.files);
  }

  async commit(compute) {
    const before = this.files;
    const changes = await compute(new MapSnapshot(before));
    if (this.files !== before) return this.commit(compute);
    this.files = new Map([...new Map([...before, ...changes])].filter(([, content]) => content));
  }
}

describe.each([...BACKENDS, 'custom'])('the %s backend', (name) => {
  let box, state;
  const text = async (key) => (await state.read(key))?.toString();

  beforeAll(async () => {
    box = teamRepository(name === 'custom' ? 'local' : name);
    state = (await sdk.openSquad({ cwd: box.dir, backend: name === 'custom' ? new MapBackend() : undefined }))
      .state;
  });

  test('writes, appends, lists and deletes', async () => {
    expect(await state.read('memory/a/one.md')).toBeUndefined();
    await state.append('memory/a/one.md', 'x');
    await state.append('.squad\\memory\\a\\one.md', 'y');
    await state.write('/memory/a/deep/two.md/', '');
    expect(await text('memory/a/one.md')).toBe('xy');
    expect(await text('memory/a/deep/two.md')).toBe('');
    expect(await state.list('memory/a')).toEqual(['deep', 'one.md']);
    expect(await state.exists('memory/a/deep')).toBe(true);
    expect(await state.delete('memory/a/deep/two.md')).toBe(true);
    expect(await state.delete('memory/a/deep/two.md')).toBe(false);
    expect(await state.list('memory/a')).toEqual(['one.md']);
  });

  test('reads definition and private keys through the same interface', async () => {
    await state.write('sessions/one.md', 'private');
    expect(await text('team.md')).toContain('Wren');
    expect(await state.list()).toEqual(expect.arrayContaining(['agents', 'sessions', 'team.md']));
    expect(box.read('.squad/sessions/one.md')).toBe('private');
    expect(box.git('status', '--porcelain', '-uall')).not.toContain('sessions');
  });

  test('a transaction applies wholly or not at all', async () => {
    await state.transact(() => ({ 'memory/t/a.md': 'a', 'memory/t/b.md': 'b' }));
    await expect(state.transact(() => ({ 'memory/t/a.md': null, 'memory/t/b:c.md': 'c' }))).rejects.toThrow(
      'Windows',
    );
    await state.transact(async (snapshot) => ({
      'memory/t/a.md': null,
      'memory/t/c.md': await snapshot.read('memory/t/a.md'),
    }));
    expect(await state.list('memory/t')).toEqual(['b.md', 'c.md']);
    expect(await text('memory/t/c.md')).toBe('a');
  });

  test('one failing write does not fail those that wait with it', async () => {
    const secret = `ghp_${'aB3d'.repeat(9)}`;
    const results = await Promise.allSettled(
      ['1\n', `${secret}\n`, '2\n'].map((line) => state.append('memory/batch.md', line)),
    );
    expect(results.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled']);
    expect(await text('memory/batch.md')).toBe('1\n2\n');
  });

  test('a key that is not ASCII can be written twice', async () => {
    for (const key of ['memory/café.md', 'memory/cafe.md', 'memory/café/日本.md', 'memory/café.md'])
      await state.write(key, key + Math.random());
    await state.write('memory/café.md', 'second');
    expect(await text('memory/café.md')).toBe('second');
    expect(box.run('git', ['fsck', '--strict', '--no-dangling']).output).toBe('');
  });

  test('content is bytes', async () => {
    const values = [
      Buffer.from('caf\xe9\r\n', 'latin1'),
      Buffer.from('\ufeffa\r\n'),
      Buffer.from([0, 255, 10, 13]),
      Buffer.alloc(20 << 20, 'line\n'),
    ];
    for (const value of values) {
      await state.write('memory/bytes.bin', value);
      expect((await state.read('memory/bytes.bin')).equals(value)).toBe(true);
    }
    await state.delete('memory/bytes.bin');
  });

  test.each([
    ['memory/dir', 'names a directory'],
    ['memory/dir/file.md/inner.md', 'is a file'],
    ['memory/dir/FILE.md', 'letter case'],
    ['memory/Dir/other.md', 'letter case'],
    ['memory/10:30.md', '":"'],
    ['memory/nul.md', 'device name'],
    ['memory/../../x', '".."'],
    ['memory/.GIT/config', '".git"'],
    ['memory/a\nb', 'control character'],
    [`memory/${'a/'.repeat(20)}b`, 'deeper than 16'],
    ['', 'empty'],
  ])('refuses the key %j', async (key, cause) => {
    await state.write('memory/dir/file.md', 'kept');
    await expect(state.write(key, 'x')).rejects.toThrow(cause);
    expect(await text('memory/dir/file.md')).toBe('kept');
  });

  test('refuses a value past the size limit', async () => {
    await expect(state.write('memory/huge.md', Buffer.alloc(65 << 20))).rejects.toThrow('64 MB');
  });

  test.skipIf(name === 'custom')('eight processes append to one key and lose nothing', async () => {
    const body =
      'for (let n = 0; n < 25; n++) await squad.state.append("memory/race.md", `${args[0]}-${n}\\n`);';
    const results = await Promise.all(
      Array.from({ length: 8 }, (_, writer) => runWithSdk(box, body, `${writer}`)),
    );
    expect(results.map(({ status, stderr }) => [status, stderr])).toEqual(results.map(() => [0, '']));
    const lines = (await text('memory/race.md')).trim().split('\n');
    expect([lines.length, new Set(lines).size]).toEqual([200, 200]);
  });
});
