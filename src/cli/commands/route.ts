import * as path from 'node:path';
import { isInside } from '../../files.ts';
import { route } from '../../team/route.ts';
import { defineCommand } from '../command.ts';
import { table } from '../output.ts';

export default defineCommand({
  name: 'route',
  args: '[text...]',
  summary: 'Say who should take a piece of work, and why',
  example: 'squad route "fix the login form" --file src/login.tsx --task 42',
  options: {
    file: { value: 'PATH', multiple: true, help: 'A file that the work touches' },
    label: { value: 'LABEL', multiple: true, help: "One of the issue's labels" },
    task: { value: 'ID', help: 'Honour the lockouts of this task' },
    skip: { value: 'CEREMONY', multiple: true, help: 'Leave this ceremony out' },
  },
  async run({ args, options, open }) {
    const workspace = await open();
    const files = options.file?.map((file) =>
      isInside(workspace.root, process.cwd()) ? path.resolve(file) : file,
    );
    const data = await route(workspace, {
      text: args.join(' '),
      files,
      labels: options.label,
      task: options.task,
      skip: options.skip,
    });
    const rows = Object.entries({
      Agents:
        data.agents.map((name) => (data.humans.includes(name) ? `${name} (human)` : name)).join(', ') ||
        'none',
      Strategy: data.strategy,
      Mode: data.mode,
      Model: data.model,
      Ceremonies: data.ceremonies.join(', '),
      Reason: data.reason,
    });
    return { data, text: table(rows.filter(([, value]) => value)) };
  },
});
