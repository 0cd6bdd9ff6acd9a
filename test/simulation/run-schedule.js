import { planCompaction } from '../../src/memory/compact.ts';
import { Model } from './model.js';
import { FILES, REMOTES, scheduleFor } from './schedule.js';

const archiveOf = (key) => key.replace('.md', '-archive.md');
const TOPICS = ['cache keys expire', 'queues retry twice', 'builds need node', 'tests share ports'];

/** One clone's actions. Each does the same to the product and to the model. */
const ACTIONS = {
  entry: (run, step) =>
    append(run, step, '\n', (id) => {
      const ending = step.choice % 2 ? '**Scope:** api\n' : '**Affects:**\n- the api\n**Status:** agreed\n';
      return `### 2031-04-0${1 + (step.choice % 9)}: Topic ${id}\n**By:** Wren\n**What:** do <${id}>\n${ending}`;
    }),

  bullet: (run, step) => append(run, step, '', (id) => `- ${TOPICS[step.choice % 4]} <${id}>\n`),

  edit: (run, step) =>
    revise(run, step, (content, { id, text }) => {
      const next = run.model.write(step.clone, step.key, (id2) => text.replace(`<${id}>`, `<${id2}>`));
      return content.replace(`<${id}>`, `<${next.id}>`);
    }),

  /** The bullets beneath an entry go with it half of the time. */
  remove: (run, step) =>
    revise(run, step, (content, { text }) => {
      const lines = text.replaceAll('*', '\\*').replaceAll('\n', '\\r?\\n');
      const pattern = text.startsWith('-')
        ? lines
        : `(?:(?<=\\n)\\r?\\n)?${lines}${step.crlf ? '' : '(?:- .*\\r?\\n)*'}`;
      return content.replace(new RegExp(pattern), (gone) => {
        for (const [, id] of gone.matchAll(/<(\d+)>/g)) run.model.remove(step.clone, Number(id));
        return '';
      });
    }),

  nap: ({ world }, { clone, key, choice }) =>
    world.states[clone].transact(async (snapshot) => {
      const changes = {};
      const state = { read: (name) => snapshot.read(name), write: (name, bytes) => (changes[name] = bytes) };
      await planCompaction({ state }, key, 40 + (choice % 200));
      return changes;
    }),

  async sync({ world, model, offline }, { clone, remote }) {
    if (offline.has(clone)) {
      if (!(await failure(world.sync(clone, remote, { offline: true }))))
        throw new Error('Synced while offline');
      return;
    }
    await world.sync(clone, remote);
    exchange(model, clone, remote);
  },

  /** Another clone pushes between this one's fetch and its push. */
  async race(run, step) {
    const { clone, remote, choice } = step;
    const rival = choice % run.size;
    if (rival !== clone && !run.offline.has(rival) && !run.offline.has(clone)) {
      await run.world.sync(clone, remote, { rival });
      exchange(run.model, rival, remote);
    }
    await ACTIONS.sync(run, step);
  },

  async refusal({ world, model }, { clone, remote }) {
    const error = await failure(world.sync(clone, remote, { refuses: true }));
    if (error && !error.message.includes('rejected')) throw error;
    model.tell(remote, clone);
  },

  partition: ({ offline }, { clone }) => offline.delete(clone) || offline.add(clone),
};

function failure(promise) {
  return promise.then(
    () => undefined,
    (error) => error,
  );
}

function exchange(model, clone, remote) {
  model.tell(remote, clone);
  model.tell(clone, remote);
}

function append({ world, model }, { clone, key, crlf }, gap, textFor) {
  const text = gap + model.write(clone, key, textFor).text;
  return world.states[clone].append(key, crlf ? text.replaceAll('\n', '\r\n') : text);
}

/** Changes one item, in the file or in its archive. */
async function revise({ world, model }, { clone, key, choice }, change) {
  const held = model.held(clone, key);
  const item = held[choice % held.length];
  if (!item) return;
  model.remove(clone, item.id);
  const state = world.states[clone];
  const home = (await state.read(key)).includes(`<${item.id}>`) ? key : archiveOf(key);
  await state.write(home, change(`${await state.read(home)}`, item));
}

async function check({ world, model }, clone) {
  const snapshot = await world.states[clone].snapshot();
  for (const key of Object.keys(FILES)) {
    const content = `${await snapshot.read(key)}\n${(await snapshot.read(archiveOf(key))) ?? ''}`;
    const faults = model.faults(clone, key, content);
    if (faults.length > 0) throw new Error(`${faults.join(', ')} in ${key} of clone ${clone}:\n${content}`);
  }
}

async function converge(run) {
  const { world, size } = run;
  const clones = [...Array(size).keys()];
  const sync = async (clone, remote) => {
    await ACTIONS.sync(run, { clone, remote });
    await check(run, clone);
  };
  run.offline.clear();
  await sync(0, REMOTES[1]);
  for (const clone of [...clones, ...clones.slice(0, -1)]) await sync(clone, REMOTES[0]);
  const tip = world.tip(0);
  for (const clone of clones) {
    await sync(clone, REMOTES[clone % 2]);
    if (world.tip(clone) !== tip) throw new Error(`Clone ${clone} has not come to rest with the others`);
  }
  for (const key of Object.keys(FILES)) {
    if ((await world.stored(key)) !== `${await world.states[0].read(key)}`)
      throw new Error(`Git reads another ${key}`);
  }
}

/** Plays the schedule of `seed`, and throws as soon as a clone departs from the model. */
export async function runSchedule(seed, createWorld) {
  const { size, steps } = await scheduleFor(seed);
  const run = { size, world: await createWorld(size, FILES), model: new Model(), offline: new Set() };
  try {
    for (const step of steps) {
      const clone = step.clone % size;
      await ACTIONS[step.action](run, { ...step, clone });
      await check(run, clone);
    }
    await converge(run);
  } catch (cause) {
    throw new Error(`Schedule ${seed}: ${cause.message}`, { cause });
  }
}
