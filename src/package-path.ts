import * as path from 'node:path';
import { resolvePath } from './files.ts';

/** A path inside the installed package. This file is one level deep both in `src/` and in `dist/`. */
export function packagePath(relative: string): string {
  return resolvePath(path.dirname(import.meta.dirname), relative);
}

/** The script that Node runs as `squad`. */
export function squadScript(): string {
  return packagePath('dist/squad.cjs');
}
