// Every match of a rule in `secret-rules.ts` holds one of these signs. A new rule needs its sign here.

const TOKEN_PREFIXES = [
  'gh[pousr]_|github_pat_|glpat-|dckr_pat_', // GitHub, GitLab, Docker
  'xox[bpaor]-|xapp-|lin_api_|ntn_|figd_', // Slack, Linear, Notion, Figma
  'sk-ant-|gsk_', // Anthropic, Groq
  String.raw`SG\.|shp(?:pa|ca|at|ss)_|k_(?:live|test)_`, // SendGrid, Shopify, Stripe
  String.raw`hv[sbr]\.|tskey-|gl(?:c|sa)_|vc[piark]_|cf(?:k|ut|at)_`, // Vault, Tailscale, Grafana, Vercel, Cloudflare
];

const SIGNS = [
  // Looking back from a prefix's last character is several times faster than trying each prefix at each letter.
  new RegExp(String.raw`[-_.](?<=${TOKEN_PREFIXES.join('|')})`),
  /_(?:(?<=npm_|hf_)\w{34}|(?<=ops_)ey|authToken=)/, // npm, Hugging Face, 1Password
  /-----BEGIN|T3BlbkFJ|AIza|A[KS]IA|:\/\/[^ \n/]+@/, // private keys, OpenAI, Google, AWS, passwords in URLs
  /access_?key|slack\.com\/services|dapi\w{32}/i, // AWS, Slack, Databricks
];

/** False only where the rules would find nothing. Loading and running them takes longer than a write. */
export function mayHoldSecret(content: Buffer): boolean {
  const text = content.toString('latin1');
  return SIGNS.some((sign) => sign.test(text));
}
