import * as z from 'zod/mini';
import { MissingError, ProcessError } from '../../errors.ts';
import { parseJson } from '../../text.ts';
import { Child } from '../process/child.ts';
import { findProgram } from '../../find-program.ts';

const INBOX_LABEL = 'squad';

/** With a label, gh uses GitHub's search, which gives no more than this. */
const SEARCH_LIMIT = 1000;
const NO_LIMIT = 1_000_000;
const WAIT_MS = 600_000;
const NOT_SIGNED_IN = 4;

const issueList = z.array(
  z.object({
    number: z.int(),
    title: z.string(),
    body: z.nullish(z.string()),
    labels: z.array(z.object({ name: z.string() })),
    assignees: z._default(z.array(z.unknown()), []),
  }),
);

export interface Issue {
  number: number;
  title: string;
  body: string;
  /** In lower case: GitHub ignores the case of labels. */
  labels: string[];
  assigned: boolean;
}

/** The issues of the repository at `cwd`, through the user's own `gh`. */
export class GitHub {
  private readonly program: string;
  private readonly cwd: string;
  private readonly signal: AbortSignal;

  constructor(cwd: string, signal: AbortSignal) {
    const program = findProgram('gh');
    if (!program)
      throw new MissingError('Triage needs the GitHub CLI. Install gh, then run "gh auth login".');
    this.program = program;
    this.cwd = cwd;
    this.signal = signal;
  }

  /** Every open issue with the `squad` label, oldest first. */
  async inbox(): Promise<Issue[]> {
    let issues = await this.list('--label', INBOX_LABEL, '--limit', String(SEARCH_LIMIT));
    if (issues.length >= SEARCH_LIMIT) issues = await this.list('--limit', String(NO_LIMIT));
    return issues.filter(({ labels }) => labels.includes(INBOX_LABEL)).sort((a, b) => a.number - b.number);
  }

  /** Creates the label if the repository lacks it. */
  async addLabel({ number }: Issue, label: string): Promise<void> {
    const edit = ['issue', 'edit', String(number), '--add-label', label];
    try {
      await this.run(edit);
    } catch (error) {
      if (!(error instanceof ProcessError && error.message.includes('not found'))) throw error;
      await this.run(['label', 'create', label]);
      await this.run(edit);
    }
  }

  /** Whether it is still open and unassigned: hours may have passed since the listing. */
  async isFree({ number }: Issue): Promise<boolean> {
    return (await this.inbox()).some((issue) => issue.number === number && !issue.assigned);
  }

  async assign({ number }: Issue, login: string): Promise<void> {
    await this.run(['issue', 'edit', String(number), '--add-assignee', login]);
  }

  /** Runs even after Ctrl+C, as part of cleaning up. */
  async unassign({ number }: Issue, login: string): Promise<void> {
    await this.run(
      ['issue', 'edit', String(number), '--remove-assignee', login],
      AbortSignal.timeout(10_000),
    );
  }

  private async list(...filters: string[]): Promise<Issue[]> {
    const fields = 'number,title,body,labels,assignees';
    const output = await this.run(['issue', 'list', '--state', 'open', ...filters, '--json', fields]);
    return parseJson('The output of "gh issue list"', output, issueList).map((issue) => ({
      number: issue.number,
      title: issue.title,
      body: issue.body ?? '',
      labels: issue.labels.map(({ name }) => name.toLowerCase()),
      assigned: issue.assignees.length > 0,
    }));
  }

  private async run(args: string[], signal = this.signal): Promise<Buffer> {
    const env = { GH_PROMPT_DISABLED: '1', GH_FORCE_TTY: '', CLICOLOR_FORCE: '0' };
    const child = new Child({ program: this.program, args, env }, this.cwd);
    const output: Buffer[] = [];
    child.process.stdin.end();
    child.process.stdout.on('data', (chunk: Buffer) => output.push(chunk));
    const code = await child.endedOrStopped(signal, WAIT_MS);
    if (code === NOT_SIGNED_IN) throw new ProcessError('gh is not signed in. Run "gh auth login".');
    if (code !== 0)
      throw new ProcessError(`gh ${args[0]} ${args[1]} failed: ${child.errors.trim() || 'it was stopped'}`);
    return Buffer.concat(output);
  }
}
