import * as z from 'zod/mini';
import { RefusedError } from '../errors.ts';
import { formatJson, parseJson } from '../text.ts';
import { VERSION } from '../version.ts';
import { BACKEND_NAMES } from './backend-name.ts';
import type { Key } from './key.ts';

export const MARKER_KEY = '.squad-state.json' as Key;
const STATE_FORMAT = 1;

const commitId = z.string().check(z.regex(/^[0-9a-f]{40,64}$/));
const formatSchema = z.object({ format: z.number() });
const markerSchema = z.object({
  /** Where the team's memory is. If that is not this ref, the team has left it. */
  backend: z.enum(BACKEND_NAMES),
  /** How many times the team has changed backend. It orders this marker against a config. */
  generation: z.int(),
  shareLogs: z.boolean(),
  /** The last commit before the team left this ref. Its tree is the merge base for all that follows. */
  leftAt: z.optional(commitId),
  /** The commits up to which later writes have been carried over. Clones that carry at once add one each. */
  carried: z.optional(z.array(commitId)),
});

export type Marker = z.infer<typeof markerSchema>;

// Every read checks the marker, and its bytes come from the object cache.
const parsed = new WeakMap<Buffer, Marker>();

export function parseMarker(bytes: Buffer): Marker {
  return parsed.getOrInsertComputed(bytes, readMarker);
}

function readMarker(bytes: Buffer): Marker {
  const { format } = parseJson(MARKER_KEY, bytes, formatSchema);
  if (format > STATE_FORMAT) {
    throw new RefusedError(
      `The team's state has format ${format}, and Squad ${VERSION} reads only up to ${STATE_FORMAT}. Install a newer Squad.`,
    );
  }
  return parseJson(MARKER_KEY, bytes, markerSchema);
}

export function formatMarker({ backend, generation, shareLogs, leftAt, carried }: Marker): Buffer {
  return Buffer.from(formatJson({ format: STATE_FORMAT, backend, generation, shareLogs, leftAt, carried }));
}

/** The marker of the later move, with what either side has carried since. The result is the same in either order. */
export function mergeMarkers(a: Buffer | undefined, b: Buffer | undefined): Buffer | undefined {
  if (!a || !b) return a ?? b;
  const [first, second] = [parseMarker(a), parseMarker(b)];
  const later = (first.generation - second.generation || Buffer.compare(a, b)) > 0 ? a : b;
  const carried = [...new Set([...(first.carried ?? []), ...(second.carried ?? [])])].sort();
  return first.generation === second.generation && carried.length > 0
    ? formatMarker({ ...parseMarker(later), carried })
    : later;
}
