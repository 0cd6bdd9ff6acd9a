import * as fs from 'node:fs';
import { packagePath } from '../package-path.ts';

/** A file below `templates/`, with each `{{name}}` filled in. */
export function shippedText(file: string, values: Record<string, string> = {}): string {
  return fs
    .readFileSync(packagePath(`templates/${file}`), 'utf8')
    .replace(/\{\{(\w+)\}\}/g, (placeholder, name: string) => values[name] ?? placeholder);
}

export interface GeneratedFile {
  path: string;
  content: string;
}

export function builtInSkills(folder: string): GeneratedFile[] {
  return fs.readdirSync(packagePath('templates/skills')).map((name) => ({
    path: `${folder}/${name}/SKILL.md`,
    content: shippedText(`skills/${name}/SKILL.md`),
  }));
}
