import {
  appendSection,
  localConfigFile,
  outerConfigFiles,
  readPlainConfig,
  type Setting,
} from './config-files.ts';
import type { Checkout } from './find-checkout.ts';
import { nulSeparated, type GitResult } from './run-git.ts';

interface Git {
  checkout: Checkout;
  run(args: string[]): Promise<string>;
  try(args: string[]): Promise<GitResult>;
}

/** Git's configuration at one moment. Section and variable names are looked up in lowercase. */
export class GitConfig {
  private readonly values: Map<string, string>;
  private readonly localValues: Map<string, string>;

  private constructor(all: Setting[], local: Setting[]) {
    this.values = new Map(all);
    this.localValues = new Map(local);
  }

  /** Undefined where only git can tell. */
  static fromFiles(checkout: Checkout): GitConfig | undefined {
    const outer = outerConfigFiles()?.map(readPlainConfig);
    const local = outer && readPlainConfig(localConfigFile(checkout));
    return local && outer.every((settings) => settings !== undefined)
      ? new GitConfig([...outer.flat(), ...local], local)
      : undefined;
  }

  static async fromGit(git: Git): Promise<GitConfig> {
    const [all, local]: [Setting[], Setting[]] = [[], []];
    const fields = nulSeparated(await git.run(['config', '--list', '--show-scope', '-z']));
    for (let index = 0; index < fields.length; index += 2) {
      const [key = '', ...lines] = fields[index + 1]!.split('\n');
      all.push([key, lines.length > 0 ? lines.join('\n') : 'true']);
      if (fields[index] === 'local') local.push(all.at(-1)!);
    }
    return new GitConfig(all, local);
  }

  get(key: string): string | undefined {
    return this.values.get(canonical(key));
  }

  /** The value in this repository's own file. */
  local(key: string): string | undefined {
    return this.localValues.get(canonical(key));
  }

  flag(key: string): boolean | undefined {
    const value = this.get(key);
    return value === undefined ? undefined : !/^(false|no|off|0|)$/i.test(value);
  }

  remotes(): string[] {
    return [...this.values.keys()].flatMap((key) => /^remote\.(.+)\.url$/.exec(key)?.[1] ?? []);
  }
}

/** Sets or removes a value in the repository's own file. */
export async function setLocalConfig(git: Git, key: string, value: string | undefined): Promise<void> {
  if (value === undefined) await git.try(['config', '--local', '--unset-all', '--', key]);
  else if (!appendSection(git.checkout, key, value))
    await git.run(['config', '--local', '--replace-all', '--', key, value]);
}

function canonical(key: string): string {
  return key.replace(/^[^.]+|[^.]+$/g, (part) => part.toLowerCase());
}
