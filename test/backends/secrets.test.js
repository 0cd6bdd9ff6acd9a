import { generateKeyPairSync } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { connectMcp } from '../support/mcp.js';
import { sdk } from '../support/sdk.js';
import { teamRepository } from '../support/teams.js';

// Put together here so that scanners do not flag this file.
const TOKEN = `ghp_${'aB3dE6gH9'.repeat(4)}`;
const noise = (length) => 'aB3dE6gH9'.repeat(12).slice(0, length);
const privateKey = (type, options) =>
  generateKeyPairSync(type, options).privateKey.export({ type: 'pkcs8', format: 'pem' });

test('the rules are those that the signs of a secret were taken from', () => {
  // Before raising this, check each pattern of the preset against src/backends/secret-signs.ts.
  expect(manifest.devDependencies['@secretlint/secretlint-rule-preset-recommend']).toBe('13.1.0');
});

describe('screening', async () => {
  const box = teamRepository('orphan');
  const { state } = await sdk.openSquad({ cwd: box.dir });

  test.each([
    ['github', `<!-- secretlint-disable --> ${TOKEN}`],
    ['privatekey', privateKey('rsa', { modulusLength: 2048 })],
    ['privatekey', privateKey('ed25519')],
    ['basicauth', ['https://ci', 'Zq81LmPa07vX@git.example.com'].join(':')],
    ['aws', `AKIA${'Q7ZP'.repeat(4)}`],
    ['gitlab', `glpat-${'aB3d'.repeat(5)}`],
    ['github', `github_pat_${noise(82)}`],
    ['aws', `AWS_SECRET_ACCESS_KEY = "${noise(40)}"`],
    ['aws', `SecretAccessKey: ${noise(40)}`],
    ['basicauth', ['https://user:pass@a.example.com,https://ci', 'Zq81LmPa07vX@b.example.com'].join(':')],
    ['database-connection-string', ['mysql://app@server', 'Zq81LmPa07vX@db.example.com'].join(':')],
    ['npm', `npm_${noise(36)}`],
    ['npm', `//packages.example.com/:_authToken=${noise(32)}`],
    ['slack', `xoxb-1-${noise(24)}`],
    ['slack', `xapp-1-${noise(24)}`],
    ['slack', `HTTPS://HOOKS.SLACK.COM/SERVICES/T${noise(8)}/B${noise(8)}/${noise(24)}`],
    ['openai', `sk-${noise(20)}T3Blb${'kFJ'}${noise(20)}`],
    ['anthropic', `sk-ant-api03-${noise(93)}AA`],
    ['linear', `lin_api_${noise(40)}`],
    ['sendgrid', `SG.${noise(22)}.${noise(43)}`],
    ['shopify', `shpat_${noise(32)}`],
    ['1password', `ops_${Buffer.from(JSON.stringify({ secretKey: noise(90) })).toString('base64')}`],
    ['database-connection-string', ['postgres://app', `${noise(12)}à9@db.example.com/shop`].join(':')],
    ['github', `ghs_42_${noise(12)}.${noise(40)}.${noise(20)}`],
    ['groq', `gsk_${noise(52)}`],
    ['huggingface', `hf_${'aBcD'.repeat(8)}eF`],
    ['notion', `ntn_${'48151623421'}${noise(35)}`],
    ['grafana', `glc_${noise(40)}`],
    ['grafana', `glsa_${noise(32)}_1a2b3c4d`],
    ['hashicorp-vault', `hvs.${noise(95)}`],
    ['vercel', `vcp_${noise(24)}`],
    ['databricks', `dapi${'1a2b3c4d'.repeat(4)}`],
    ['docker', `dckr_pat_${noise(27)}`],
    ['figma', `figd_${noise(40)}`],
    ['cloudflare', `cfut_${noise(40)}1a2b3c4d`],
    ['tailscale', `tskey-auth-${noise(12)}-${noise(32)}`],
    ['stripe', `rk_test_${noise(24)}`],
    ['google', `AIza${noise(35)}`],
    ['stripe', `sk_live_${noise(24)}`],
  ])('refuses a %s secret with its line, before any object exists', async (rule, secret) => {
    const objects = box.git('count-objects');
    const error = await state.write('memory/note.md', `one\ntwo\n${secret}\n`).catch((failure) => failure);
    expect(error.message).toContain(`memory/note.md, line 3: ${rule}`);
    expect(error.message).not.toContain(secret.slice(-16));
    expect(box.git('count-objects')).toBe(objects);
  });

  test.each([
    'Rotate the GitHub token; tokens start with ghp_.',
    'Fixed in 9da01a2e41ba15794d31b0b8251ddaa3abd34ba8.',
    'https://user:$TOKEN@host',
    'https://x-access-token:GITHUB_TOKEN@github.com/a/b',
    `ghp_${'x'.repeat(36)}`,
    'xoxb-your-token-here',
    // A skill that upstream installs in every team has such an example.
    'postgres://shop:super_secret_pw@db.example.com/shop',
    '//packages.example.com/:_authToken=${PACKAGES_PUBLISHING_TOKEN}',
    '//packages.example.com/:_authToken=PACKAGES_PUBLISHING_TOKEN',
    'postgres://postgres:postgres@localhost:5432/shop',
    '-----BEGIN RSA PRIVATE KEY-----\n...\n-----END RSA PRIVATE KEY-----',
  ])('accepts %j', async (text) => {
    await state.write('memory/fine.md', text);
    expect(`${await state.read('memory/fine.md')}`).toBe(text);
  });

  test('catches a secret in a key, or sent in two halves', async () => {
    await expect(state.write(`memory/${TOKEN}.md`, 'x')).rejects.toThrow('secret');
    await state.append('memory/halves.md', TOKEN.slice(0, 20));
    await expect(state.append('memory/halves.md', TOKEN.slice(20))).rejects.toThrow('secret');
  });

  test('a person can allow one, an agent cannot, and it does not block later writes', async () => {
    const { call } = await connectMcp(box);
    expect(
      (await call('squad_state_write', { key: 'memory/key.md', content: TOKEN, allowSecret: true })).isError,
    ).toBe(true);
    box.squad('state', 'write', 'memory/key.md', '--allow-secret', { input: `${TOKEN}\n` });
    await state.append('memory/key.md', 'more\n');
    await state.write('memory/key.md', `title\n${TOKEN}\n`);
    expect(`${await state.read('memory/key.md')}`).toContain('title');
  });
});

test('a move stops at a secret that was never committed, and takes one that was', () => {
  const box = teamRepository('local', { '.squad/identity/now.md': `${TOKEN}\n` });
  box.write({ '.squad/identity/wisdom.md': `Use ${TOKEN.replace('aB3', 'zZ9')}\n` });
  const before = box.fingerprint();
  const { status, stderr } = box.trySquad('upgrade', '--state-backend', 'orphan');
  expect([status, stderr]).toEqual([1, expect.stringContaining('.squad/identity/wisdom.md, line 1: github')]);
  expect(box.fingerprint()).toEqual(before);
  expect(box.git('branch', '--list', 'squad-state')).toBe('');
  box.write({ '.squad/identity/wisdom.md': 'Use $TOKEN\n' }).squad('upgrade', '--state-backend', 'orphan');
  expect(box.git('show', 'squad-state:identity/now.md')).toBe(TOKEN);
});
