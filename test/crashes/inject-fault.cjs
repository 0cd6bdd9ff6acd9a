// Preloaded into the process under test. Counts each step that changes something on disk, and at step
// FAULT_STEP kills the process or fails as FAULT says. The product has no such switch of its own.
const childProcess = require('node:child_process');
const fs = require('node:fs');
const { syncBuiltinESMExports } = require('node:module');

const { FAULT, FAULT_STEP } = process.env;
const CHANGING_GIT = /\b(update-index|update-ref|commit-tree|fetch|push|--replace-all)\b/;
// A full disk still lets files be renamed and removed.
const CALLS = FAULT === 'ENOSPC' ? ['writeFileSync'] : ['renameSync', 'unlinkSync', 'rmdirSync'];
delete process.env.NODE_OPTIONS;

let steps = 0;
function step() {
  if (++steps !== Number(FAULT_STEP)) return;
  fs.writeSync(2, 'FAULT INJECTED\n');
  if (FAULT === 'kill') process.kill(process.pid, 'SIGKILL');
  throw Object.assign(new Error(`${FAULT}: injected`), { code: FAULT, syscall: 'write' });
}

for (const name of CALLS) {
  const real = fs[name];
  fs[name] = (...args) => {
    // A file that we have just created can always be removed again.
    const isOurOwn = name === 'unlinkSync' && /[\\/]\.git[\\/]|\.squad-tmp$/.test(args[0]);
    const hasNoEffect =
      name === 'rmdirSync' && (!fs.existsSync(args[0]) || fs.readdirSync(args[0]).length > 0);
    if (!hasNoEffect && (FAULT === 'kill' || !isOurOwn)) step();
    return real(...args);
  };
}

if (FAULT === 'kill') {
  const { spawn } = childProcess;
  childProcess.spawn = (command, args, options) => {
    const keptOpen = args.includes('update-ref') && args.includes('--stdin');
    if (!keptOpen && CHANGING_GIT.test(args.join(' '))) step();
    const child = spawn(command, args, options);
    const write = child.stdin?.write.bind(child.stdin);
    // Before the request is sent, and while git carries it out.
    if (keptOpen) child.stdin.write = (input) => (step(), write(input), step());
    return child;
  };
}
syncBuiltinESMExports();
