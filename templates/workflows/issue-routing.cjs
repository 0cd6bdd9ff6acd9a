// Run by the Squad workflows, where the squad command is not installed. It routes by name and by the words
// of the routing table; `squad triage` applies the full rules.
const { existsSync, readFileSync } = require('node:fs');
const { join } = require('node:path');

const wordsOf = (text) => text.normalize('NFC').toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
const mentions = (words, phrase) => ` ${words.join(' ')} `.includes(` ${wordsOf(phrase).join(' ')} `);
const labelOf = (member) => `squad:${wordsOf(member.name).join('-')}`;

/** The body rows of every table in a team file, each with its section's heading and its cells by column. */
function tableRows(file) {
  const path = join(__dirname, '..', file);
  const lines = existsSync(path) ? readFileSync(path, 'utf8').split('\n') : [];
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

function chooseMember({ title, body }) {
  const team = members();
  const named = team.find(({ name }) => wordsOf(title.split(/[,:]/)[0]).join() === wordsOf(name).join());
  if (named) return { member: named, reason: 'the title names them' };

  const singular = (text) => wordsOf(text).map((word) => word.replace(/(?<=...)s$/, ''));
  const words = singular(`${title} ${body ?? ''}`);
  let best;
  for (const { cells } of tableRows('routing.md')) {
    const work = cells['work type'] ?? cells.domain;
    const member = team.find(({ name }) => mentions(wordsOf(cells['route to'] ?? cells.agent ?? ''), name));
    if (!work || !member) continue;
    const phrases = `${work},${cells.examples ?? ''}`.split(/[,;&/]| and /).map((text) => singular(text).join(' '));
    const score = phrases.filter((phrase) => phrase && mentions(words, phrase)).length;
    if (score > (best?.score ?? 0)) best = { member, score, reason: `it matches the rule "${work}"` };
  }
  const lead = team.find(({ role }) => /\b(lead|architect)\b/i.test(role)) ?? team[0];
  return best ?? (lead && { member: lead, reason: 'no routing rule matches it' });
}

exports.syncLabels = async ({ github, context }) => {
  const existing = await github.paginate(github.rest.issues.listLabelsForRepo, context.repo);
  const names = new Set(existing.map(({ name }) => name.toLowerCase()));
  const wanted = members().map((member) => [labelOf(member), `For ${member.name}`]);
  for (const [name, description] of [['squad', 'For the Squad team to route'], ...wanted]) {
    if (names.has(name)) continue;
    names.add(name);
    await github.rest.issues.createLabel({ ...context.repo, name, description, color: '5b7fa6' });
  }
};

exports.routeIssue = async ({ github, context }) => {
  const { issue } = context.payload;
  const choice = chooseMember(issue);
  if (!choice || issue.labels.some(({ name }) => name.toLowerCase().startsWith('squad:'))) return;
  const target = { ...context.repo, issue_number: issue.number };
  await github.rest.issues.addLabels({ ...target, labels: [labelOf(choice.member)] });
  await github.rest.issues.createComment({ ...target, body: `Routed to ${choice.member.name}: ${choice.reason}.` });
};
