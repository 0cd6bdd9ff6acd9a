import type { TeamSummary } from '../sharing/export-team.ts';
import { plural } from '../text.ts';

const USE_GIT = 'Use a file, and move it between repositories with git.';

/** Upstream's flags on export and import. */
export const REFUSED_GITHUB_FLAGS: Record<string, string> = { repo: USE_GIT, branch: USE_GIT };

export function describeSummary({ agents, skills, files }: TeamSummary): string {
  return `${plural(agents, 'agent')}, ${plural(skills, 'skill')}, ${plural(files, 'file')}`;
}
