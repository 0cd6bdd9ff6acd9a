import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import * as path from 'node:path';
import { messageOf, ProcessError, RefusedError } from '../errors.ts';

/** Opens `content` in the user's editor and hands the result to `save`. If that fails, the edited file is kept. */
export async function editInEditor<T>(
  name: string,
  content: Uint8Array,
  save: (edited: Buffer) => Promise<T>,
): Promise<T> {
  const dir = fs.mkdtempSync(path.join(tmpdir(), 'squad-edit-'));
  const file = path.join(dir, path.basename(name).replace(/[^\w.-]/g, '_'));
  fs.writeFileSync(file, content);
  const onWindows = process.platform === 'win32';
  const editor = process.env.VISUAL || process.env.EDITOR || (onWindows ? 'notepad' : 'vi');
  // The editor setting is a command line by convention; the file's name reaches it only as a variable.
  const { status } = spawnSync(`${editor} "${onWindows ? '%SQUAD_FILE%' : '$SQUAD_FILE'}"`, {
    shell: true,
    stdio: 'inherit',
    env: { ...process.env, SQUAD_FILE: file },
  });
  if (status !== 0)
    throw new ProcessError(`The editor "${editor}" failed, so nothing was stored. Your text is in ${file}`);
  try {
    const result = await save(fs.readFileSync(file));
    fs.rmSync(dir, { recursive: true });
    return result;
  } catch (error) {
    throw new RefusedError(`${messageOf(error)}\nYour text is in ${file}`, { cause: error });
  }
}
