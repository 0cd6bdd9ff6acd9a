import * as z from 'zod/mini';
import { RefusedError } from '../errors.ts';
import { formatJson, parseJson } from '../text.ts';
import { VERSION } from '../version.ts';
import { BACKEND_NAMES } from './backend-name.ts';
import type { Key } from './key.ts';

export const MARKER_KEY = '.squad-state.json' as Key;
export const STATE_FORMAT = 1;

const formatSchema = z.object({ format: z.number() });
const markerSchema = z.object({
  /** Where the team's memory is. If that is not this ref, the team has left it. */
  backend: z.enum(BACKEND_NAMES),
  /** How many times the team has changed backend. It orders this marker against a config. */
  generation: z.int(),
  shareLogs: z.boolean(),
  /** The last commit before the team left this ref. Its tree is the merge base for all that follows. */
  leftAt: z.optional(z.string().check(z.regex(/^[0-9a-f]{40,64}$/))),
});

export type Marker = z.infer<typeof markerSchema>;

// Every read checks the marker, and its bytes come from the object cache.
const parsed = new WeakMap<Buffer, Marker>();

export function parseMarker(bytes: Buffer): Marker {
  let marker = parsed.get(bytes);
  if (marker) return marker;
  const { format } = parseJson(MARKER_KEY, bytes, formatSchema);
  if (format > STATE_FORMAT) {
    throw new RefusedError(
      `The team's state has format ${format}, and Squad ${VERSION} reads only up to ${STATE_FORMAT}. Install a newer Squad.`,
    );
  }
  parsed.set(bytes, (marker = parseJson(MARKER_KEY, bytes, markerSchema)));
  return marker;
}

export function formatMarker({ backend, generation, shareLogs, leftAt }: Marker): Buffer {
  return Buffer.from(formatJson({ format: STATE_FORMAT, backend, generation, shareLogs, leftAt }));
}

/** The marker of the later move. The choice is the same in either order. */
export function laterMarker(a: Buffer | undefined, b: Buffer | undefined): Buffer | undefined {
  if (!a || !b) return a ?? b;
  return (parseMarker(a).generation - parseMarker(b).generation || Buffer.compare(a, b)) > 0 ? a : b;
}
