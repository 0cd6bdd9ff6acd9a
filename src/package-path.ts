import { fileURLToPath } from 'node:url';

/** A path inside the installed package. This file is one level deep both in `src/` and in `dist/`. */
export function packagePath(relative: string): string {
  return fileURLToPath(new URL(/* @vite-ignore */ `../${relative}`, import.meta.url));
}

/** The script that Node runs as `squad`. */
export function squadScript(): string {
  return packagePath('dist/squad.cjs');
}
