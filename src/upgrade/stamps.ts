import { capabilitiesIn } from '../clients/agents.ts';
import { compareText } from '../text.ts';

const VERSION_TEXT = String.raw`\d+\.\d+\.\d+(?:[-+][\w.+-]*\w)?`;

/** What stands before a version in the coordinator, in any release, in the order in which they are trusted. */
const STAMP_PREFIXES = [
  String.raw`<!-- ?version: ?`,
  String.raw`<!-- squad-cli v`,
  String.raw`^version: ?["']?`,
  String.raw`^name: ?["']?Squad \(v`,
  String.raw`^- \*\*Version:\*\* `,
  '`Squad v',
];

/** The version that a coordinator of any release is stamped with. */
export function stampOf(coordinator: string): string {
  const stamps = STAMP_PREFIXES.map(
    (prefix) => new RegExp(`${prefix}(${VERSION_TEXT})`, 'm').exec(coordinator)?.[1],
  );
  return stamps.find((stamp) => stamp !== undefined) ?? '0.0.0';
}

/** Upstream's versions overlap with ours, so the number alone does not tell. */
export function isOurCoordinator(coordinator: string): boolean {
  return coordinator.includes('installed by squad-engine');
}

/** `coordinator` with the stamps and the generated block of `model`, which are never a user's edit. */
export function withGeneratedPartsOf(model: string, coordinator: string): string {
  const version = stampOf(model);
  const stamps = new RegExp(`(${STAMP_PREFIXES.join('|')})${VERSION_TEXT}`, 'gm');
  const stamped = coordinator.replace(stamps, (_, prefix: string) => prefix + version);
  return withCapabilities(stamped, capabilitiesIn(model));
}

/** The block lists the team, so the install record keeps only its markers. */
export function withEmptyCapabilities(coordinator: string): string {
  const lines = capabilitiesIn(coordinator)?.split('\n');
  return withCapabilities(coordinator, lines && `${lines[0]}\n${lines.at(-1)}`);
}

function withCapabilities(coordinator: string, block: string | undefined): string {
  const present = capabilitiesIn(coordinator);
  return present && block ? coordinator.replace(present, () => block) : coordinator;
}

/** By the rules of semantic versions: a prerelease comes before its release. */
export function isNewer(version: string, than: string): boolean {
  const [[core, prerelease], [otherCore, otherPrerelease]] = [partsOf(version), partsOf(than)];
  const compare = (a: string, b: string): number => compareText(padded(a), padded(b));
  if (core !== otherCore) return compare(core, otherCore) > 0;
  return otherPrerelease !== '' && (prerelease === '' || compare(prerelease, otherPrerelease) > 0);
}

function padded(numbers: string): string {
  return numbers.replace(/\d+/g, (digits) => digits.padStart(20, '0'));
}

function partsOf(version: string): [string, string] {
  const [core = '', ...prerelease] = version.split('+')[0]!.split('-');
  return [core, prerelease.join('-')];
}
