import { call } from '../sync/support.js';

export const note = (box, content, more) => call(box, 'addNote', { agent: 'Wren', content, ...more });

export const plainNote = (box, fields, commit = 'HEAD') =>
  box.git(
    'notes',
    '--ref=squad/wren',
    'append',
    '-m',
    typeof fields === 'string' ? fields : JSON.stringify(fields, undefined, 2),
    commit,
  );

export const contents = async (box, commit) =>
  (await call(box, 'listNotes', { commit })).map(({ fields }) => fields.content ?? fields.decision).sort();

export const work = (box, file, content = `${file}\n`) =>
  box.write({ [file]: content }).commit(`Write ${file}`);
