import * as fs from 'node:fs';
import * as path from 'node:path';

/** Never looks in the current folder for a bare name, as Windows would: a repository must not supply the program. */
export function findProgram(name: string): string | undefined {
  const folders = /[\\/]/.test(name)
    ? ['.']
    : (process.env.PATH ?? '').split(path.delimiter).filter((folder) => path.isAbsolute(folder));
  const endings = process.platform === 'win32' && !path.extname(name) ? ['.exe', '.cmd', '.bat'] : [''];
  return folders.flatMap((folder) => endings.map((end) => path.resolve(folder, name + end))).find(isProgram);
}

function isProgram(file: string): boolean {
  try {
    if (!fs.statSync(file, { throwIfNoEntry: false })?.isFile()) return false;
    fs.accessSync(file, fs.constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
