// Every match of a rule in `secret-rules.ts` holds one of these signs. A new rule needs its sign here.

const TOKEN_PREFIXES = [
  'gh[pousr]_|github_pat_|glpat-|dckr_pat_', // GitHub, GitLab, Docker
  'xox[bpaor]-|xapp-|lin_api_|ntn_|figd_', // Slack, Linear, Notion, Figma
  'sk-ant-|gsk_', // Anthropic, Groq
  String.raw`SG\.|shp(?:pa|ca|at|ss)_|k_(?:live|test)_`, // SendGrid, Shopify, Stripe
  String.raw`hv[sbr]\.|tskey-|gl(?:c|sa)_|vc[piark]_|cf(?:k|ut|at)_`, // Vault, Tailscale, Grafana, Vercel, Cloudflare
];

// Looking back from a prefix's last character is several times faster than trying each prefix at each letter.
const PREFIX = new RegExp(String.raw`[-_.](?<=${TOKEN_PREFIXES.join('|')})`);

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
  return PREFIX.test(text) ? () => true : (rule) => signed.has(rule);
}

/** False only where the rules would find nothing. Loading them takes longer than a write. */
export function mayHoldSecret(content: Buffer): boolean {
  const text = content.toString('latin1');
  return PREFIX.test(text) || OTHER_SIGNS.some(([sign]) => sign.test(text));
}
