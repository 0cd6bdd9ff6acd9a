import * as z from 'zod/mini';
import { MissingError, RefusedError, UsageError } from '../errors.ts';
import { defineOperation } from '../operation.ts';
import { slugify } from '../text.ts';
import { change } from '../transaction/change.ts';
import type { Draft } from '../transaction/draft.ts';
import {
  CEREMONIES_KEY,
  defaultCeremonies,
  formatCeremony,
  readCeremonies,
  requireCeremony,
  setEnabled,
  type Ceremony,
} from './ceremonies.ts';
import { refuseIfGenerated } from './generated.ts';
import { appendBlock, editDocument } from './markdown/edit.ts';
import { oneLine, plain } from './markdown/lines.ts';
import { memberCalled } from './matching/named.ts';
import { readRoster, requireMember, type Member } from './roster.ts';
import { ownersOf } from './routing.ts';
import { planEvent, readEvents } from './reviews/task-log.ts';
import { leadOf, workingAgents } from './roles.ts';
import { route } from './route.ts';

export interface Meeting {
  ceremony: string;
  facilitator: string;
  participants: string[];
  agenda: string[];
  /** All of that, and what was rejected and why, as a prompt for the facilitator. */
  text: string;
}

const GROUP = /^(?:all|everyone|team)\b/i;

export const listCeremonies = defineOperation(z.object({}), async (workspace): Promise<Ceremony[]> =>
  readCeremonies(await workspace.state.snapshot()),
);

export const addCeremony = defineOperation(
  z.object({
    name: z.string(),
    trigger: z.optional(z.enum(['auto', 'manual'])),
    when: z._default(z.enum(['before', 'after']), 'before'),
    condition: z._default(z.string(), ''),
    facilitator: z._default(z.string(), 'lead'),
    participants: z._default(z.string(), 'all-relevant'),
    timeBudget: z._default(z.string(), 'focused'),
    agenda: z._default(z.array(z.string()), []),
  }),
  (workspace, input): Promise<Ceremony> => {
    const name = plain(oneLine(input.name));
    if (!slugify(name) || slugify(name) === 'agenda')
      throw new UsageError(`"${input.name}" cannot name a ceremony.`);
    return change(workspace, { message: `Add the ceremony ${name}` }, async (draft) => {
      if ((await readCeremonies(draft.state)).some((other) => slugify(other.name) === slugify(name)))
        throw new RefusedError(
          `There is a ceremony called ${name} already. Edit it in ${draft.pathOf(CEREMONIES_KEY)}.`,
        );
      const roster = await readRoster(draft.state);
      for (const who of [input.facilitator, ...ownersOf(input.participants)])
        if (!GROUP.test(who) && who !== 'lead' && !memberCalled(roster, who)) requireMember(roster, who);
      const ceremony = {
        ...input,
        name,
        trigger: input.trigger ?? (input.condition ? 'auto' : 'manual'),
        enabled: true,
      };
      await editCeremonies(draft, (text) => appendBlock(text, formatCeremony(ceremony)));
      return ceremony;
    });
  },
);

/** A disabled ceremony is never due, and can still be run. */
export const enableCeremony = defineOperation(
  z.object({ name: z.string(), enabled: z._default(z.boolean(), true) }),
  (workspace, { name, enabled }): Promise<Ceremony> =>
    change(
      workspace,
      { message: `${enabled ? 'Enable' : 'Disable'} the ceremony ${name}` },
      async (draft) => {
        const ceremony = requireCeremony(await readCeremonies(draft.state), name);
        if (ceremony.enabled !== enabled)
          await editCeremonies(draft, (text) => setEnabled(text, ceremony.name, enabled));
        return { ...ceremony, enabled };
      },
    ),
);

export const skipCeremony = defineOperation(
  z.object({ name: z.string(), task: z.string() }),
  (workspace, { name, task }): Promise<Ceremony> =>
    change(workspace, { message: `Skip ${name} for ${task}` }, async (draft) => {
      const ceremony = requireCeremony(await readCeremonies(draft.state), name);
      planEvent(draft, { type: 'skip', task: oneLine(task), ceremony: ceremony.name });
      return ceremony;
    }),
);

/** Says who meets and about what. With a task, the ceremony counts as held for it. */
export const runCeremony = defineOperation(
  z.object({
    name: z.string(),
    task: z.optional(z.string()),
    topic: z.optional(z.string()),
    agents: z._default(z.array(z.string()), []),
  }),
  async (workspace, { name, task, topic, agents }): Promise<Meeting> => {
    const snapshot = await workspace.state.snapshot();
    const [roster, ceremony] = [
      await readRoster(snapshot),
      requireCeremony(await readCeremonies(snapshot), name),
    ];
    const events = task === undefined ? [] : await readEvents(snapshot, task);
    const facilitator =
      memberCalled(roster, ceremony.facilitator) ?? leadOf(roster) ?? workingAgents(roster)[0];
    if (!facilitator)
      throw new MissingError('The team has no one to facilitate. Run "squad cast --role Lead".');

    const called = (names: (string | undefined)[]): Member[] =>
      names.flatMap((who) => memberCalled(roster, who ?? '') ?? []);
    const routed = topic && agents.length === 0 ? await route(workspace, { text: topic, task }) : undefined;
    const concerned = [
      ...agents.map((who) => memberCalled(roster, who) ?? requireMember(roster, who)),
      ...called(routed?.strategy === 'lead' ? [] : (routed?.agents ?? [])),
      ...called(events.flatMap(({ member, by }) => [member, by])),
    ];
    const wanted = ceremony.participants.split(',').flatMap((part) => {
      if (!GROUP.test(part.trim())) return called(ownersOf(part));
      return /relevant|involved/i.test(part) && concerned.length > 0 ? concerned : workingAgents(roster);
    });
    const participants = [...new Set(wanted)].map((member) => member.name);
    const rejections = events.filter(({ type }) => type === 'reject');
    if (task !== undefined) {
      await change(workspace, { message: `Hold ${ceremony.name} for ${task}` }, (draft) =>
        planEvent(draft, {
          type: 'held',
          task: oneLine(task),
          ceremony: ceremony.name,
          settles: rejections.map(({ id }) => id),
        }),
      );
    }

    const text = [
      `# ${[ceremony.name, topic ?? task].filter(Boolean).join(': ')}`,
      `Facilitator: ${facilitator.name}\nParticipants: ${participants.join(', ')}${ceremony.timeBudget && `\nTime budget: ${ceremony.timeBudget}`}`,
      rejections
        .map(({ by, member, reason }) => `${by} rejected ${member}'s work${reason ? `: ${reason}` : '.'}`)
        .join('\n'),
      ceremony.agenda.length > 0 &&
        `Agenda:\n${ceremony.agenda.map((item, at) => `${at + 1}. ${item}`).join('\n')}`,
      `${facilitator.name}: hear each participant, then record what is agreed with squad_decide or "squad decide".`,
    ];
    return {
      ceremony: ceremony.name,
      facilitator: facilitator.name,
      participants,
      agenda: ceremony.agenda,
      text: text.filter(Boolean).join('\n\n'),
    };
  },
);

async function editCeremonies(draft: Draft, edit: (text: string) => string): Promise<void> {
  await refuseIfGenerated(draft, CEREMONIES_KEY);
  if (!(await draft.state.exists(CEREMONIES_KEY))) draft.state.write(CEREMONIES_KEY, defaultCeremonies());
  await editDocument(draft, CEREMONIES_KEY, edit);
}
