import { hash } from 'node:crypto';
import { expect } from 'vitest';

export const COORDINATOR = '.github/agents/squad.agent.md';
export const RECORD = '.squad/templates/.installed.json';

/** The only paths that a plain upgrade may touch. */
export const UPGRADE_PATHS = [
  /^\.github\/agents\/squad\.agent\.md(\.local-backup)?$/,
  /^\.github\/(copilot-instructions\.md$|skills\/)/,
  /^\.github\/workflows\/(squad-[\w-]+|sync-squad-labels)\.yml(\.local-backup)?$/,
  /^\.(squad|ai-team)\/(config\.json$|casting\/|templates\/)/,
  /^(\.gitignore|\.gitattributes|\.mcp\.json|\.copilot\/mcp-config\.json)$|^\.vscode\//,
];

export function changedPaths(before, after) {
  return Object.keys({ ...before, ...after }).filter((file) => before[file] !== after[file]);
}

export function unexpectedChanges(before, after) {
  return changedPaths(before, after).filter((file) => !UPGRADE_PATHS.some((allowed) => allowed.test(file)));
}

export function edit(box, file, change) {
  const before = box.read(file);
  expect(change(before)).not.toBe(before);
  box.write({ [file]: change(before) });
}

export const sha256 = (text) => hash('sha256', text);

/** The casting files, once it is checked that the three agree. */
export function managedCasting(box, folder = '.squad') {
  const texts = ['registry', 'history', 'registry-history.commit'].map((name) =>
    box.read(`${folder}/casting/${name}.json`),
  );
  const [registry, history, commit] = texts.map((text) => JSON.parse(text));
  const transaction = { transaction_id: registry.transaction_id, registry_revision: registry.revision };
  expect(registry).toMatchObject({ schema: 'squad-agent-provenance/v1', schema_version: 1 });
  expect(history).toMatchObject(transaction);
  expect(commit).toEqual({
    version: 1,
    ...transaction,
    registry_sha256: sha256(texts[0]),
    history_sha256: sha256(texts[1]),
  });
  return { registry, history };
}
