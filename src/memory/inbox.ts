import { isBlank } from '../merge/lines.ts';
import { contentStart, findSections } from '../merge/sections.ts';
import { standsAlone } from './memory-entries.ts';

/**
 * The heading that an inbox file needs in `decisions.md`, lest it read as part of the entry above; often none.
 * It depends on the file alone, so that clones which fold the same file write the same entry.
 */
export function inboxHeading(key: string, text: string): string {
  if (isBlank(text)) return '';
  const content = text.slice(contentStart(text));
  if (standsAlone(content)) return '';
  const name = key.slice(key.lastIndexOf('/') + 1, key.lastIndexOf('.'));
  const [first] = findSections(content);
  const title = first?.offset === 0 ? first.title : name.replace(/^copilot-directive/i, 'User directive');
  return `# Decision: ${title}\n\n`;
}
