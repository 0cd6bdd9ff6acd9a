import * as z from 'zod/mini';
import { CorruptError, messageOf } from '../../errors.ts';
import { parseJson, plainText } from '../../text.ts';

export const MANIFESTS: string[] = [
  'plugin.manifest.json',
  ...['squad-plugin', 'plugin'].flatMap((name) => ['json', 'yaml', 'yml'].map((type) => `${name}.${type}`)),
  '.claude-plugin/plugin.json',
  '.github/plugin/plugin.json',
];

const manifestSchema = z.object({
  id: z.nullish(z.string()),
  description: z.nullish(z.string()),
  version: z.nullish(z.pipe(z.union([z.string(), z.number()]), z.transform(String))),
  files: z.nullish(z.array(z.object({ source: z.string(), target: z.string() }))),
});

export type Manifest = z.infer<typeof manifestSchema>;

/** A plugin needs no manifest. Whatever else one declares, such as scripts or servers, is never used. */
export async function readManifest(
  read: (file: string) => Promise<Buffer | undefined> | Buffer | undefined,
): Promise<Manifest> {
  for (const file of MANIFESTS) {
    const bytes = await read(file);
    if (bytes)
      return parseJson(file, file.endsWith('.json') ? bytes : await yamlAsJson(file, bytes), manifestSchema);
  }
  return {};
}

async function yamlAsJson(file: string, bytes: Buffer): Promise<Buffer> {
  const { parse } = await import('yaml');
  try {
    // With no number type, version 1.10 does not become 1.1.
    const value: unknown = parse(plainText(bytes), {
      schema: 'failsafe',
      customTags: ['null'],
      logLevel: 'error',
    });
    return Buffer.from(JSON.stringify(value ?? {}));
  } catch (error) {
    throw new CorruptError(`${file} is not valid YAML: ${messageOf(error)}`);
  }
}
