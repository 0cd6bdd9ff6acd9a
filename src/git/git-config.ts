import { nulSeparated } from './run-git.ts';

/** Git's configuration at one moment. Section and variable names are looked up in lowercase. */
export class GitConfig {
  private readonly values = new Map<string, string>();
  private readonly localValues = new Map<string, string>();

  static async read(git: { run(args: string[]): Promise<string> }): Promise<GitConfig> {
    const config = new GitConfig();
    const fields = nulSeparated(await git.run(['config', '--list', '--show-scope', '-z']));
    for (let index = 0; index < fields.length; index += 2) {
      const [key = '', ...lines] = fields[index + 1]!.split('\n');
      const value = lines.length > 0 ? lines.join('\n') : 'true';
      config.values.set(key, value);
      if (fields[index] === 'local') config.localValues.set(key, value);
    }
    return config;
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

function canonical(key: string): string {
  return key.replace(/^[^.]+|[^.]+$/g, (part) => part.toLowerCase());
}
