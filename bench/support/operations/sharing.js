import * as fs from 'node:fs';
import { join } from 'node:path';
import { entry, SIZES } from '../generate-team.js';
import { commitAll, folder, teamRepository } from '../scratch.js';
import { after, row, undone } from './row.js';

const [other, market] = [teamRepository(SIZES.small), teamRepository(SIZES.small)];
const [plugin, file] = [join(market, 'kit'), join(folder(), 'export.json')];
fs.mkdirSync(plugin);
fs.writeFileSync(join(plugin, 'SKILL.md'), `# Kit\n${entry()}`);
commitAll(market);

const [org, shop] = [{ name: 'org' }, { name: 'shop' }];
const following =
  (given) =>
  (...parts) =>
    after(given, undone(...parts));
const withUpstream = following((squad) => squad.addUpstream({ source: other, ...org }));
const withMarket = following((squad) => squad.addMarketplace({ source: market, ...shop }));
const withPlugin = following((squad) => squad.installPlugin({ plugin }));
const withLink = following((squad) => squad.linkTeam({ path: other }));
const withExport = following((squad) => fs.existsSync(file) || squad.exportTeam({ out: file }));

export const sharing = {
  export: row(['export', '--out', file], 'exportTeam', null, { out: file }),
  'import --force': withExport(['import', file, '--force'], 'importTeam', { file, force: true }),
  link: undone(['link', other], 'linkTeam', { path: other }),
  'link --remove': withLink('link --remove', 'unlinkTeam'),
  'upstream add': undone(['upstream', 'add', other, '--name', 'org'], 'addUpstream', {
    source: other,
    ...org,
  }),
  'upstream list': withUpstream('upstream list', 'listUpstreams'),
  'upstream show': withUpstream('upstream show org', 'showInherited', org),
  'upstream sync': withUpstream('upstream sync', 'syncUpstreams'),
  'upstream remove': withUpstream('upstream remove org', 'removeUpstream', org),
  inheritedSources: withUpstream(null, 'inheritedSources'),
  'plugin marketplace add': undone(['plugin', 'marketplace', 'add', market], 'addMarketplace', {
    source: market,
  }),
  'plugin marketplace list': withMarket('plugin marketplace list', 'listMarketplaces'),
  'plugin marketplace browse': withMarket('plugin marketplace browse shop', 'browseMarketplace', shop),
  'plugin marketplace remove': withMarket('plugin marketplace remove shop', 'removeMarketplace', shop),
  'plugin search': withMarket('plugin search kit', 'searchPlugins', { query: 'kit' }),
  'plugin install': undone(['plugin', 'install', plugin], 'installPlugin', { plugin }),
  'plugin list': withPlugin('plugin list', 'listPlugins'),
  'plugin remove': withPlugin('plugin remove kit', 'removePlugin', { name: 'kit' }),
  'plugin pack': after(
    () => join(folder(), 'kit'),
    row(
      (out) => ['plugin', 'pack', 'kit', '--decision', 'a', '--out', out],
      'packPlugin',
      null,
      (out) => ({ name: 'kit', decisions: ['a'], out }),
    ),
  ),
};
