// A stand-in for gh, after its manual. It is appended to the prelude in programs.js, and keeps a repository's
// issues and labels in github.json.
/* global fs, args */
const file = `${__dirname}/github.json`;
const github = JSON.parse(fs.readFileSync(file, 'utf8'));
const flag = (name) => (args.includes(name) ? args[args.indexOf(name) + 1] : undefined);
const fail = (message, code = 1) => {
  console.error(message);
  process.exit(code);
};

// Changes are replayed from a log, so that calls at the same time do not overwrite each other.
const changes = `${__dirname}/changes.log`;
const apply = ([, , subject, action, value]) => {
  const issue = github.issues.find(({ number }) => String(number) === subject);
  if (!action) github.labels.push(subject);
  else if (action === '--add-label') issue.labels.push(value);
  else issue.assignees = action === '--add-assignee' ? [{ login: 'me' }] : [];
};
fs.appendFileSync(changes, '');
for (const line of fs.readFileSync(changes, 'utf8').split('\n').filter(Boolean)) apply(JSON.parse(line));

if (github.signedOut) fail('To get started with GitHub CLI, please run:  gh auth login', 4);
if (args[1] === 'list') {
  const label = flag('--label');
  const limit = Math.min(Number(flag('--limit') ?? 30), label ? 1000 : Infinity);
  const issues = github.issues
    .filter(({ labels }) => !label || labels.includes(label))
    .toReversed()
    .slice(0, limit)
    .map((issue) => ({ body: '', assignees: [], ...issue, labels: issue.labels.map((name) => ({ name })) }));
  console.log(JSON.stringify(issues));
} else {
  const label = flag('--add-label');
  if (github.locked?.includes(Number(args[2]))) fail('GraphQL: Resource not accessible');
  if (label && !github.labels.includes(label)) fail(`failed to update the issue: '${label}' not found`);
  fs.appendFileSync(changes, `${JSON.stringify(args)}\n`);
}
