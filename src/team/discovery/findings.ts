import type { RoleId } from '../roles.ts';

/** What a repository and its description show. */
export interface Findings {
  project: string;
  description: string;
  /** Most used first. */
  languages: string[];
  /** By role: the frameworks, tools and kinds of file that call for it. */
  evidence: Partial<Record<RoleId, string[]>>;
  /** By role: globs for the places that it would look after. */
  paths: Partial<Record<RoleId, string[]>>;
  ci: string[];
  testCommand?: string;
}
