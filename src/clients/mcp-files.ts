import type { McpFile } from './host.ts';
import type { McpFormat } from './mcp-format.ts';

/** The file under whichever of its names exists. */
export function located(file: McpFile, exists: (file: string) => boolean): McpFile {
  return { ...file, path: file.alternatives?.find(exists) ?? file.path };
}

export async function formatOf({ path }: McpFile): Promise<McpFormat> {
  return path.endsWith('.toml')
    ? (await import('./mcp-toml.ts')).tomlFormat
    : (await import('./mcp-json.ts')).jsonFormat;
}
