export { readCasting, type Casting, type CastRecord } from '../team/casting/index.ts';
export { doctor, type Diagnosis } from '../upgrade/doctor/doctor.ts';
export type { Finding } from '../upgrade/doctor/finding.ts';
export { addOptionalMember, removeOptionalMember, type RosterChange } from '../upgrade/optional-members.ts';
export { scrubEmails, type Scrubbed } from '../upgrade/scrub-emails.ts';
export { upgrade, type Upgrade } from '../upgrade/upgrade.ts';
export { init, type Init } from '../upgrade/init.ts';
