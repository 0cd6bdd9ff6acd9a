import { CorruptError } from '../errors.ts';
import { withNewlinesOf } from '../text.ts';
import type { Draft } from '../transaction/draft.ts';
import { mayReplace, saveBeforeRemoval } from './generated-text.ts';
import { BLANK_SEAL, sealed } from './seal.ts';
import {
  bytesOf,
  editSharedFile,
  spliced,
  withoutParagraph,
  withParagraph,
  type Span,
} from './shared-file.ts';

/** Lines of ours inside a file of the user's. Each host has its own, since people link CLAUDE.md to AGENTS.md. */
export interface Block {
  path: string;
  host: string;
  body: string;
  comment: 'html' | 'hash';
  /** The host reads no further than this into the file. */
  readsBytes?: number;
}

export function planBlock(draft: Draft, block: Block, force: boolean): void {
  const marker = (words: string): string => (block.comment === 'html' ? `<!-- ${words} -->` : `# ${words}`);
  const lines = [
    marker(`squad:begin ${block.host} ${BLANK_SEAL}`),
    block.body.trim(),
    marker(`squad:end ${block.host}`),
  ];
  const next = sealed(lines.join('\n'));
  editSharedFile(draft, block.path, (text) => {
    const span = text && findBlock(text, block);
    if (span) {
      const replace = mayReplace(draft, block.path, bytesOf(text, span), next, force);
      return replace ? spliced(text, span, withNewlinesOf(text, next)) : text;
    }
    const appended = withParagraph(text, next);
    const wouldBeCut = text && appended.length > (block.readsBytes ?? Infinity);
    return wouldBeCut ? withNewlinesOf(text, `${next}\n\n`) + text : appended;
  });
}

export function planBlockRemoval(draft: Draft, block: Block): void {
  editSharedFile(draft, block.path, (text) => {
    const span = text && findBlock(text, block);
    if (!span) return text;
    saveBeforeRemoval(draft, block.path, bytesOf(text, span));
    return withoutParagraph(text, span);
  });
}

/** This host's block, else the one that upstream wrote. */
function findBlock(text: string, { path, host, comment }: Block): Span | undefined {
  const comments = Array.from(text.matchAll(comment === 'html' ? /^[ \t]*<!--.*/gm : /^#.*/gm), (match) => ({
    words:
      match[0]
        .toLowerCase()
        .match(/[a-z0-9]+/g)
        ?.join(' ') ?? '',
    start: match.index,
    end: match.index + match[0].length,
  }));
  const begin = comments.find(({ words }) => words.startsWith(`squad begin ${host} `));
  if (begin) {
    const end = comments.find(({ words, start }) => start > begin.start && words === `squad end ${host}`);
    if (end) return { start: begin.start, end: end.end };
    throw new CorruptError(
      `${path} has "squad:begin ${host}" with no "squad:end ${host}" after it. Restore that line, or delete the block.`,
    );
  }
  if (comment !== 'html') return undefined;
  const upstream = comments.filter(({ words }) => /^((begin|start|end) )?squad\b/.test(words));
  const first = upstream.find(
    ({ words }) => /\b(begin|start)\b/.test(words) && !words.includes('squad generated'),
  );
  const twin = first?.words.replace(/\b(begin|start)\b/, 'end');
  const last =
    first &&
    upstream.find(
      ({ words, start }) => start > first.start && /\bend\b/.test(words) && twin!.startsWith(words),
    );
  return last && { start: first.start, end: last.end };
}
