import * as fs from 'node:fs';
import { delimiter, join } from 'node:path';
import { Sandbox } from '../../support/sandbox.js';
import { HOST_PATHS } from './install-hosts.js';
import { MODEL_PORT } from './scripted-model.js';

const MODEL_URL = `http://127.0.0.1:${MODEL_PORT}/v1`;
const WITH_MODEL = join(import.meta.dirname, 'with-model.js');

/**
 * Runs a command in `box` with Copilot CLI, Codex, OpenCode and `squad` on its PATH, and all three hosts pointed
 * at a model that plays `steps` (see scripted-model.js). It has a network namespace of its own, a scratch home
 * and none of our environment. Gives `Sandbox.run`'s result, and `requests`: each request's body as JSON text.
 */
export async function runOffline(box, command, args, { steps = [], input = '' } = {}) {
  const home = new Sandbox().write({
    'steps.json': JSON.stringify(steps),
    'requests.jsonl': '',
    '.gitconfig': fs.readFileSync(join(process.env.HOME, '.gitconfig')),
    '.codex/config.toml': codexConfig(box.dir),
    '.config/opencode/opencode.json': JSON.stringify(OPENCODE_CONFIG),
  });
  const env = {
    HOME: home.dir,
    PATH: [...HOST_PATHS, process.env.PATH].join(delimiter),
    NO_COLOR: '1',
    COPILOT_OFFLINE: 'true',
    COPILOT_MODEL: 'm',
    COPILOT_PROVIDER_BASE_URL: MODEL_URL,
    OPENCODE_DISABLE_MODELS_FETCH: '1',
    OPENCODE_DISABLE_AUTOUPDATE: '1',
  };
  const isolated = [
    ...(process.getuid() === 0 ? [] : ['--map-root-user']),
    ['--net', 'sh', '-c', 'ip link set lo up && exec env -i "$@"', 'sh'],
    Object.entries(env).map(([name, value]) => `${name}=${value}`),
    [process.execPath, WITH_MODEL, home.dir, command, ...args],
  ];
  const result = await box.start('unshare', isolated.flat(), { input });
  return { ...result, requests: home.read('requests.jsonl').split('\n').filter(Boolean) };
}

function codexConfig(project) {
  return `model = "m"
model_provider = "scripted"

[model_providers.scripted]
name = "scripted"
base_url = "${MODEL_URL}"
wire_api = "responses"

[projects.${JSON.stringify(project)}]
trust_level = "trusted"
`;
}

const OPENCODE_CONFIG = {
  model: 'scripted/m',
  provider: {
    scripted: { npm: '@ai-sdk/openai-compatible', options: { baseURL: MODEL_URL }, models: { m: {} } },
  },
};
