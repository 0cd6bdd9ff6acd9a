// Every match of a rule in `secret-rules.ts` holds one of these signs. A new rule needs its sign here.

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

// Looking back from a prefix's last character is several times faster than trying each prefix at each letter.
const PREFIX = new RegExp(`[-_.](?<=${Object.values(TOKEN_PREFIXES).flat().map(RegExp.escape).join('|')})`);

/** The rules with another sign than a prefix. */
const OTHER_SIGNS: [sign: RegExp, rules: string[]][] = [
  [/_(?:(?<=npm_|hf_)\w{34}|(?<=ops_)ey|authToken=)/, ['npm', 'huggingface', '1password']],
  [/-----BEGIN|T3BlbkFJ|AIza|A[KS]IA/, ['privatekey', 'openai', 'google', 'aws']],
  [/:\/\/[^ \n/]+@/, ['basicauth', 'database-connection-string']],
  [/access_?key|slack\.com\/services|dapi\w{32}/i, ['aws', 'slack', 'databricks']],
];

/** Tells which rules can match `text`. Each takes up to a millisecond to compile. */
export function rulesWithSigns(text: string): (rule: string) => boolean {
  const signed = new Set(OTHER_SIGNS.flatMap(([sign, rules]) => (sign.test(text) ? rules : [])));
  return (rule) => signed.has(rule) || (TOKEN_PREFIXES[rule] ?? []).some((prefix) => text.includes(prefix));
}

/** False only where the rules would find nothing. Loading them takes longer than a write. */
export function mayHoldSecret(content: Buffer): boolean {
  const text = content.toString('latin1');
  return PREFIX.test(text) || OTHER_SIGNS.some(([sign]) => sign.test(text));
}
