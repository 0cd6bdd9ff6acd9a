import * as fs from 'node:fs';
import * as path from 'node:path';
import { filesBelow } from '../../files.ts';
import { plainText } from '../../text.ts';
import type { RoleId } from '../roles.ts';
import type { Findings } from './findings.ts';
import {
  CI_SIGNS,
  DESCRIPTION_WORDS,
  FILE_SIGNS,
  LANGUAGES,
  MANIFEST,
  ROLE_FOLDERS,
  TECHNOLOGIES,
} from './signs.ts';

const NOT_SOURCE =
  /^(?:\.(?!github$|circleci$).*|node_modules|vendor|third_party|dist|build|out|target|obj|coverage|venv|__pycache__)$/;
const FOLDERS_PER_TOP_FOLDER = 400;
const MAX_MANIFESTS = 60;
const MAX_PATHS_PER_ROLE = 4;

export function scanRepository(root: string, description = ''): Findings {
  const files = sampleFiles(root);
  const manifests = files
    .filter((file) => MANIFEST.test(file))
    .sort((a, b) => depthOf(a) - depthOf(b))
    .slice(0, MAX_MANIFESTS)
    .map((file) => ({ file, text: plainText(fs.readFileSync(path.join(root, file))) }));
  const names = new Set([description, ...manifests.map(dependencyText)].flatMap(namesIn));

  const evidence: Findings['evidence'] = {};
  const note = (role: string, what: string): void => {
    const known = (evidence[role as RoleId] ??= []);
    if (!known.includes(what)) known.push(what);
  };
  for (const [role, technologies] of Object.entries(TECHNOLOGIES))
    for (const [name, spellings] of Object.entries(technologies))
      if (spellings.split(' ').some((spelling) => names.has(spelling))) note(role, name);
  for (const [role, what, sign] of FILE_SIGNS) if (files.some((file) => sign.test(file))) note(role, what);

  return {
    project: path.basename(root),
    description,
    languages: languagesOf(files, names),
    evidence,
    paths: pathsOf(files),
    ci: Object.keys(CI_SIGNS).filter((name) => files.some((file) => CI_SIGNS[name]!.test(file))),
    testCommand: testCommandOf(files, manifests, names),
  };
}

/** The word in the description that calls for `role`. */
export function wordFor(role: RoleId, { description }: Findings): string | undefined {
  return DESCRIPTION_WORDS[role]?.exec(description)?.[0];
}

/** Each top folder has its own budget, so a huge one neither slows the scan nor hides the others. */
function sampleFiles(root: string): string[] {
  const entered = new Map<string, number>();
  return filesBelow(root, (folder) => {
    if (NOT_SOURCE.test(path.posix.basename(folder))) return false;
    const top = folder.split('/')[0]!;
    entered.set(top, (entered.get(top) ?? 0) + 1);
    return entered.get(top)! <= FOLDERS_PER_TOP_FOLDER || depthOf(folder) <= 2;
  });
}

function depthOf(file: string): number {
  return file.split('/').length;
}

/** A JSON manifest's keywords and scripts say nothing about what it depends on. */
function dependencyText({ file, text }: { file: string; text: string }): string {
  if (!file.endsWith('.json')) return text.replace(/^\s?description\s?=.*|#.*/gm, '');
  return (text.match(/"(?:\w{0,8}dependencies|require(?:-dev)?)"\s*:\s*\{[^{}]*/gi) ?? []).join(' ');
}

function namesIn(text: string): string[] {
  return text.toLowerCase().match(/[a-z0-9]+(?:[.-][a-z0-9]+)*/g) ?? [];
}

function languagesOf(files: string[], names: Set<string>): string[] {
  const counts = new Map<string, number>();
  for (const extension of files.map((file) => path.extname(file).slice(1)))
    counts.set(extension, (counts.get(extension) ?? 0) + 1);
  const used = Object.entries(LANGUAGES)
    .map(([name, extensions]) => ({
      name,
      count: extensions.split(' ').reduce((sum, extension) => sum + (counts.get(extension) ?? 0), 0),
    }))
    .sort((a, b) => b.count - a.count);
  const most = used[0]!.count;
  // In a new repository only the description can tell. "Go" and "C" are too often ordinary words.
  return used
    .filter(({ name, count }) =>
      most ? count * 20 > most : name.length > 2 && names.has(name.toLowerCase()),
    )
    .slice(0, 4)
    .map(({ name }) => name);
}

function pathsOf(files: string[]): Findings['paths'] {
  const globs = new Map<RoleId, Set<string>>();
  const add = (role: RoleId, glob: string): unknown => globs.getOrInsert(role, new Set()).add(glob);
  const folderRoles = Object.entries(ROLE_FOLDERS) as [RoleId, RegExp][];
  for (const file of files) {
    const folders = file.split('/').slice(0, -1).slice(0, 3);
    const at = folders.findIndex((name) => folderRoles.some(([, pattern]) => pattern.test(name)));
    const folder = folders.slice(0, at + 1).join('/');
    if (/^[\w./-]+$/.test(folder))
      add(folderRoles.find(([, pattern]) => pattern.test(folders[at]!))![0], `${folder}/**`);
    const suffix = /[._](?:test|spec)\.\w+$/.exec(file)?.[0];
    if (suffix && !ROLE_FOLDERS.tester!.test(folders[at] ?? '')) add('tester', `*${suffix}`);
    if (/^readme\.\w+$/i.test(file)) add('devrel', file);
  }
  return Object.fromEntries(
    Array.from(globs, ([role, found]) => [role, [...found].slice(0, MAX_PATHS_PER_ROLE)]),
  );
}

function testCommandOf(
  files: string[],
  manifests: { file: string; text: string }[],
  names: Set<string>,
): string | undefined {
  const has = (file: string): boolean => files.includes(file);
  if (manifests.some(({ file, text }) => file === 'package.json' && /"test"\s*:\s*"(?!echo)/.test(text)))
    return `${has('pnpm-lock.yaml') ? 'pnpm' : has('yarn.lock') ? 'yarn' : 'npm'} test`;
  if (has('Cargo.toml')) return 'cargo test';
  if (has('go.mod')) return 'go test ./...';
  if (has('pom.xml')) return 'mvn test';
  if (manifests.some(({ file }) => file.endsWith('sproj'))) return 'dotnet test';
  return names.has('pytest') ? 'pytest' : undefined;
}
