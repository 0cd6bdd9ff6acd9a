// `node drive-terminal.js SCRIPT COMMAND ARGS...` runs the command in a pseudo-terminal. SCRIPT is a JSON list of
// [text to wait for, keys to type then]. It prints what was on the screen, and exits as the command did.
import { Terminal } from '../../run/support/terminal.js';

const [script, command, ...args] = process.argv.slice(2);
const terminal = new Terminal(process.cwd(), command, args);
for (const [wanted, keys] of JSON.parse(script)) {
  await terminal.see(wanted);
  terminal.type(keys);
}
process.exitCode = await terminal.exited;
process.stdout.write(terminal.text);
