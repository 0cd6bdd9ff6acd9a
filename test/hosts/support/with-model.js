// Runs inside the network namespace: `node with-model.js FOLDER COMMAND ARGS...` serves FOLDER/steps.json
// while the command runs, and records what the model is asked.
import { spawn } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { startScriptedModel } from './scripted-model.js';

const [folder, command, ...args] = process.argv.slice(2);
const steps = JSON.parse(fs.readFileSync(join(folder, 'steps.json'), 'utf8'));
await startScriptedModel(steps, (body) =>
  fs.appendFileSync(join(folder, 'requests.jsonl'), `${JSON.stringify(body)}\n`),
);
spawn(command, args, { stdio: 'inherit', timeout: 240_000 }).on('exit', (code) => process.exit(code ?? 1));
