/** A failure that the user can act on. `code` is stable; `message` gives the cause and the next step. */
export abstract class SquadError extends Error {
  abstract readonly code: string;
}

/** Something that was asked for does not exist. */
export class MissingError extends SquadError {
  readonly code = 'MISSING';
}

/** Stored data cannot be understood. */
export class CorruptError extends SquadError {
  readonly code = 'CORRUPT';
}

/** The request is understood, and carrying it out would lose or leak something. */
export class RefusedError extends SquadError {
  readonly code = 'REFUSED';
}

/** The caller's arguments are wrong. */
export class UsageError extends SquadError {
  readonly code = 'USAGE';
}

/** Another process holds what we need; trying again later can work. */
export class BusyError extends SquadError {
  readonly code = 'BUSY';
}

/** Git, or another program that we ran, failed. */
export class ProcessError extends SquadError {
  readonly code = 'PROCESS';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Whether `error` is a system error with one of these codes, such as `ENOENT`. */
export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && 'code' in error && codes.includes(String(error.code));
}

/** A heading and one indented line per item, for errors that name every problem at once. */
export function listing(heading: string, items: Iterable<string>): string {
  return [heading, ...items].join('\n  ');
}
