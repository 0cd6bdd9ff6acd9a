import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { Sandbox } from '../support/sandbox.js';
import { SDK_URL } from '../support/sdk.js';

const PROJECT = join(import.meta.dirname, '../..');
const PAGES = [
  'README.md',
  'CONTRIBUTING.md',
  ...readdirSync(join(PROJECT, 'docs')).map((name) => `docs/${name}`),
];
const read = (page) => readFileSync(join(PROJECT, page), 'utf8');
const blocks = (page, language) =>
  Array.from(
    read(page).matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, 'gm')),
    (match) => match[1],
  );

test.each(PAGES.filter((page) => blocks(page, '(?:sh|js)').length > 0))('the examples in %s run', (page) => {
  const box = new Sandbox().at('project');
  box.git('init', '-q');
  box.write({ 'README.md': '# Shop\n' }).commit().addRemote();
  const shell = box.run('bash', ['-e', '-c', blocks(page, 'sh').join('\n') || 'squad init --yes']);
  expect(shell.status, shell.output).toBe(0);
  for (const example of blocks(page, 'js')) {
    const script = box.run(process.execPath, [
      '--input-type=module',
      '-e',
      example.replace("'squad-engine'", `'${SDK_URL}'`),
    ]);
    expect(script.status, script.output).toBe(0);
  }
});

test.each(PAGES)('the links in %s lead somewhere', (page) => {
  const prose = read(page).replace(/```[^]*?```|`[^`]*`/g, '');
  const targets = Array.from(prose.matchAll(/\]\((?!https?:|#)([^)#]+)/g), (match) => match[1]);
  expect(targets.filter((target) => !existsSync(join(PROJECT, dirname(page), target)))).toEqual([]);
});

test("the README's demo runs", () => {
  const { status, stdout, output } = new Sandbox().run('sh', [join(PROJECT, 'scripts/demo.sh')]);
  expect(status, output).toBe(0);
  expect(stdout.slice(stdout.lastIndexOf('=='))).toMatch(/Deploy on Fridays[^]*Use Postgres[^]*## main\n$/);
});
