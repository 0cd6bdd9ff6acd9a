// The squad command is not installed on the runner, so this reads the team's tables itself.
const { existsSync, readFileSync } = require('node:fs');
const { join } = require('node:path');

const wordsOf = (text) => text.normalize('NFC').toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
const labelOf = (member) => `squad:${wordsOf(member.name).join('-')}`;

/** The body rows of every table in a team file, each with its section's heading and its cells by column. */
function tableRows(file) {
  const path = join(process.env.GITHUB_WORKSPACE, '{{folder}}', file);
  const lines = existsSync(path) ? readFileSync(path, 'utf8').split(/\r\n?|\n/) : [];
  const rows = [];
  let [heading, columns] = ['', undefined];
  for (const line of lines.map((text) => text.trim())) {
    if (/^##?\s/.test(line)) heading = wordsOf(line).join(' ');
    const cells = line.split(/(?<!\\)\|/).slice(1).map((cell) => cell.trim());
    if (!line.startsWith('|')) columns = undefined;
    else if (!columns) columns = cells.map((cell) => wordsOf(cell).join(' '));
    else if (/[^\s|:-]/.test(line))
      rows.push({ heading, cells: Object.fromEntries(columns.map((name, at) => [name, cells[at] ?? ''])) });
  }
  return rows;
}

function members() {
  return tableRows('team.md')
    .filter(({ heading }) => /^(members|team roster|roster|team|coding agent)$/.test(heading))
    .map(({ cells }) => ({ name: cells.name ?? '', role: cells.role ?? '' }))
    .filter(({ name }) => !['', 'scribe', 'ralph'].includes(wordsOf(name).join(' ')));
}
