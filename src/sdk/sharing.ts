export { inheritedSources, type InheritedSource } from '../memory/inherited.ts';
export { exportTeam, type TeamSummary } from '../sharing/export-team.ts';
export { listMcpServers, type ServerStatus } from '../run/mcp-servers/list-servers.ts';
export { personalTeamRoot } from '../sharing/personal.ts';
export { browseMarketplace, searchPlugins, type OfferedPlugin } from '../sharing/plugins/catalog.ts';
export { installPlugin, type PluginInstall } from '../sharing/plugins/install.ts';
export { listPlugins, type InstalledPlugin } from '../sharing/plugins/installed.ts';
export {
  addMarketplace,
  listMarketplaces,
  removeMarketplace,
  type Marketplace,
} from '../sharing/plugins/marketplaces.ts';
export { packPlugin, type PackedPlugin } from '../sharing/plugins/pack.ts';
export { removePlugin, type PluginRemoval } from '../sharing/plugins/remove.ts';
export { showInherited, type InheritedFile } from '../sharing/show-inherited.ts';
export {
  addUpstream,
  listUpstreams,
  removeUpstream,
  syncUpstreams,
  type UpstreamStatus,
} from '../sharing/upstreams.ts';
export { importTeam, type Imported } from '../upgrade/import-team.ts';
export { linkTeam, unlinkTeam } from '../upgrade/link-team.ts';
