import { plural } from '../../text.ts';
import { doctor, type Diagnosis } from '../../upgrade/doctor/doctor.ts';
import { defineCommand } from '../command.ts';

export default defineCommand({
  name: 'doctor',
  summary: 'Check the team, its memory, hooks and MCP entries, and say how to fix what is wrong',
  example: 'squad doctor --fix',
  options: {
    fix: { help: 'Apply the remedies that are safe' },
    strict: { help: 'Exit with 1 if there is an error' },
  },
  writes: true,
  async run({ options, open }) {
    const diagnosis = await doctor(await open(), { fix: options.fix });
    const errors = diagnosis.findings.filter(({ severity }) => severity === 'error').length;
    return {
      data: diagnosis,
      text: describe(diagnosis, errors),
      exitCode: options.strict && errors > 0 ? 1 : 0,
    };
  },
});

function describe({ findings, fixed, passed }: Diagnosis, errors: number): string {
  return [
    ...(passed.length > 0 ? [`✅ ${passed.join(', ')}`] : []),
    ...fixed.map(({ check, problem }) => `🔧 ${check}, fixed: ${problem}`),
    ...findings.map(
      ({ check, severity, problem, remedy }) =>
        `${severity === 'error' ? '❌' : '💡'} ${check}: ${problem}\n   ${remedy}`,
    ),
    findings.length === 0
      ? 'The team is healthy.'
      : `${plural(errors, 'error')}, ${plural(findings.length - errors, 'piece of advice', 'pieces of advice')}.`,
  ].join('\n');
}
