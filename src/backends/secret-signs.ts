// Every match of a rule in `secret-rules.ts` holds one of these signs. A new rule needs its sign here.

import { isPlaceholder } from './placeholder.ts';

const TOKEN_PREFIXES: Record<string, string[]> = {
  anthropic: ['sk-ant-'],
  cloudflare: ['cfk_', 'cfut_', 'cfat_'],
  docker: ['dckr_pat_'],
  figma: ['figd_'],
  github: ['ghp_', 'gho_', 'ghu_', 'ghs_', 'ghr_', 'github_pat_'],
  gitlab: ['glpat-'],
  grafana: ['glc_', 'glsa_'],
  groq: ['gsk_'],
  'hashicorp-vault': ['hvs.', 'hvb.', 'hvr.'],
  linear: ['lin_api_'],
  notion: ['ntn_'],
  sendgrid: ['SG.'],
  shopify: ['shppa_', 'shpca_', 'shpat_', 'shpss_'],
  slack: ['xoxb-', 'xoxp-', 'xoxa-', 'xoxo-', 'xoxr-', 'xapp-'],
  stripe: ['k_live_', 'k_test_'],
  tailscale: ['tskey-'],
  vercel: ['vcp_', 'vci_', 'vca_', 'vcr_', 'vck_'],
};

const PREFIXES = Object.values(TOKEN_PREFIXES).flat().map(RegExp.escape).join('|');
// Looking back from a prefix's last character is several times faster than trying each prefix at each letter.
const TOKEN_START = new RegExp(String.raw`[-_.](?<=(${PREFIXES}))(?=[\w+/-])`, 'g');

/** The rules with another sign than a prefix. */
const OTHER_SIGNS: [sign: RegExp, rules: string[]][] = [
  [/_(?:(?<=npm_|hf_)\w{34}|(?<=ops_)ey|authToken=)/, ['npm', 'huggingface', '1password']],
  [
    /PRIVATE KEY(?: BLOCK)?-----[\w\s\\+/=\x80-\uffff]{20}|T3BlbkFJ|AIza[\w-]|A[KS]IA\w/,
    ['privatekey', 'openai', 'google', 'aws'],
  ],
  [/access_?key[^\w/+]+[\w/+=]{40}|slack\.com\/services|dapi\w{32}/i, ['aws', 'slack', 'databricks']],
];

const URL_PASSWORD = /:\/\/[^ \n/:]+:[^ \n/]+@/g;
const URL_RULES = ['basicauth', 'database-connection-string'];

/** The rules that can match `text`, mostly none. Loading and compiling them all takes longer than a write. */
export function rulesWithSigns(text: string): Set<string> {
  const prefixes = new Set(Array.from(text.matchAll(TOKEN_START), ([, prefix]) => prefix));
  const byPrefix = Object.entries(prefixes.size > 0 ? TOKEN_PREFIXES : {})
    .filter(([, own]) => own.some((prefix) => prefixes.has(prefix)))
    .map(([rule]) => rule);
  const byUrl = text.match(URL_PASSWORD)?.some((url) => !isPlaceholder(url)) ? URL_RULES : [];
  return new Set([
    ...byPrefix,
    ...byUrl,
    ...OTHER_SIGNS.flatMap(([sign, rules]) => (sign.test(text) ? rules : [])),
  ]);
}
