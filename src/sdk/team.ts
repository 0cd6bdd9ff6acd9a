export * from '../team/build/builders.ts';
export type { Ceremony } from '../team/ceremonies.ts';
export {
  addCeremony,
  enableCeremony,
  listCeremonies,
  runCeremony,
  skipCeremony,
  type Meeting,
} from '../team/ceremony-operations.ts';
export { parseCharter, type Charter } from '../team/charter.ts';
export { clearHandoff, handOff, listHandoffs } from '../team/handoff.ts';
export { listMembers, listRoutingRules } from '../team/list-team.ts';
export type { Lockout } from '../team/lockouts.ts';
export { proposeTeam, type Findings, type Proposal, type ProposedMember } from '../team/propose-team.ts';
export {
  approveWork,
  assignRevision,
  lockoutStatus,
  overrideLockout,
  rejectWork,
  submitRevision,
  type ReviewStatus,
} from '../team/reviews/review-operations.ts';
export { parseRoster, type Member } from '../team/roster.ts';
export { route, type Route } from '../team/route.ts';
export { parseRouting, type Routing, type RoutingRule } from '../team/routing.ts';
export { buildTeam, type Build } from '../upgrade/build-team.ts';
export {
  addRoutingRule,
  hireMember,
  renameMember,
  retireMember,
  setCopilot,
} from '../upgrade/team-changes.ts';
