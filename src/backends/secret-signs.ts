/** Something that every match of a rule in `secret-rules.ts` holds. A new rule needs its sign here. */
const SIGNS = [
  /-----BEGIN/, // private keys
  /:\/\/[^ \n/]+@/, // passwords in URLs and connection strings
  /(?:ACCESS|[Aa]ccess)_?(?:KEY|[Kk]ey)|A[KS]IA[A-Z2-7]{16}/, // AWS
  /gh[pousr]_\w{36}|ghs_\d+_|github_pat_|glpat-|npm_\w{36}|:_authToken=|dckr_pat_/, // GitHub, GitLab, npm, Docker
  /xox[bpaor]-|xapp-|\.[Cc][Oo][Mm]\/[Ss][Ee][Rr][Vv][Ii][Cc][Ee][Ss]\//, // Slack
  /T3BlbkFJ|sk-ant-api|AIza|gsk_|hf_\w{34}/, // OpenAI, Anthropic, Google, Groq, Hugging Face
  /lin_api_|ntn_|figd_|SG\.\w+\.|shp(?:pa|ca|at|ss)_|k_(?:live|test)_/, // Linear, Notion, Figma, SendGrid, Shopify, Stripe
  /ops_ey|hv[sbr]\.|tskey-|gl(?:c|sa)_/, // 1Password, Vault, Tailscale, Grafana
  /vc[piark]_|cf(?:k|ut|at)_|dapi\w{32}/, // Vercel, Cloudflare, Databricks
];

const ANY_SIGN = new RegExp(SIGNS.map(({ source }) => source).join('|'));

/** False only where the rules would find nothing. Loading and running them takes longer than a write. */
export function mayHoldSecret(content: Buffer): boolean {
  return ANY_SIGN.test(content.toString('latin1'));
}
