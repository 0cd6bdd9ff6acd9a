// A process costs more than the rest of a short command's work, and many need git only for its
// configuration. These read the ordinary cases, and give undefined wherever git has to be asked.
import * as fs from 'node:fs';
import { readIfPresent } from '../files.ts';
import { findProgram } from '../find-program.ts';
import type { Checkout } from './find-checkout.ts';

/** A key with its section and name in lowercase, and its value. */
export type Setting = [key: string, value: string];

const SECTION = /^[ \t]*\[([A-Za-z\d-]+)(?: "([^"\\\0]*)")?\][ \t]*$/;
const VARIABLE =
  /^[ \t]*([A-Za-z][A-Za-z\d-]*)[ \t]*(?:= *((?:[^"\\;#\t\r\0]|\\["\\]|"(?:[^"\\\r\0]|\\["\\])+")*)(?:[;#].*)?)?$/;
const BRINGS_OTHER_FILES = /^(?:include|includeif|extensions)$/;

export function parsePlainConfig(text: string): Setting[] | undefined {
  const settings: Setting[] = [];
  let prefix: string | undefined;
  for (const line of text.split(/\r?\n/)) {
    if (/^[ \t]*(?:[;#]|$)/.test(line)) continue;
    const [, section, subsection] = SECTION.exec(line) ?? [];
    if (section) {
      if (BRINGS_OTHER_FILES.test(section.toLowerCase())) return undefined;
      prefix = `${section.toLowerCase()}.${subsection === undefined ? '' : `${subsection}.`}`;
      continue;
    }
    const [, name, value = 'true'] = VARIABLE.exec(line) ?? [];
    if (!name || !prefix) return undefined;
    settings.push([prefix + name.toLowerCase(), value.replace(/\\(.)|"|(?<! ) +$/g, '$1')]);
  }
  return settings;
}

export function localConfigFile({ commonDir }: Checkout): string {
  return `${commonDir}/config`;
}

export function readPlainConfig(file: string): Setting[] | undefined {
  try {
    return fs.existsSync(file) ? parsePlainConfig(fs.readFileSync(file, 'utf8')) : [];
  } catch {
    return undefined;
  }
}

export function userGitFolder(): string {
  return `${process.env.XDG_CONFIG_HOME || `${process.env.HOME}/.config`}/git`;
}

/** The system's and the user's files, in the order in which git reads them. */
export function outerConfigFiles(): string[] | undefined {
  const { HOME, GIT_CONFIG_NOSYSTEM } = process.env;
  const noSystem = GIT_CONFIG_NOSYSTEM === '1';
  const overrides = Object.keys(process.env).filter((name) => name.startsWith('GIT_CONFIG'));
  // The place of the system's file is built into git. It is certain only for a distribution's own.
  if (process.platform !== 'linux' || findProgram('git') !== '/usr/bin/git') return undefined;
  if (!HOME || overrides.length > Number(noSystem)) return undefined;
  const users = [`${userGitFolder()}/config`, `${HOME}/.gitconfig`];
  return noSystem ? users : ['/etc/gitconfig', ...users];
}

/**
 * Adds a section for `key` to the repository's file unless it has one, and gives whether it did. One append
 * cannot spoil the file or take another writer's setting away, so it needs no lock that a crash could leave.
 */
export function appendSection(checkout: Checkout, key: string, value: string): boolean {
  const file = localConfigFile(checkout);
  const [, section, subsection, name] = /^([a-z]+)\.([a-z]+)\.([a-z]+)$/.exec(key) ?? [];
  const added = `[${section} "${subsection}"]\n\t${name} = ${value.replace(/["\\]/g, '\\$&')}\n`;
  const text = readIfPresent(file)?.toString() ?? '';
  const ofSection = parsePlainConfig(text + added)?.filter(([other]) =>
    other.startsWith(`${section}.${subsection}.`),
  );
  const readsBack = ofSection?.length === 1 && ofSection[0]![0] === key && ofSection[0]![1] === value;
  if (!readsBack || !text.endsWith('\n') || fs.existsSync(`${file}.lock`)) return false;
  // Git replaces the file, so it can change a read-only one, and leaves a hard-linked copy alone.
  const { nlink, uid, mode } = fs.statSync(file);
  if (nlink > 1 || uid !== process.getuid?.() || !(mode & fs.constants.S_IWUSR)) return false;
  fs.appendFileSync(file, added);
  return true;
}
