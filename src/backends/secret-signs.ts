/** Something that every match of a rule in `secret-rules.ts` holds. A new rule needs its sign here. */
const SIGNS = [
  /-----BEGIN/, // private keys
  /:\/\/[^ \n/]+@/, // passwords in URLs and connection strings
  /(?:ACCESS|[Aa]ccess)_?(?:KEY|[Kk]ey)|A[KS]IA[A-Z2-7]{16}/, // AWS
  /gh[pousr]_\w{36}|github_pat_|glpat-|npm_\w{36}|:_authToken=/, // GitHub, GitLab, npm
  /xox[bpaor]-|xapp-|\.[Cc][Oo][Mm]\/[Ss][Ee][Rr][Vv][Ii][Cc][Ee][Ss]\//, // Slack
  /T3BlbkFJ|sk-ant-api|AIza/, // OpenAI, Anthropic, Google
  /lin_api_|SG\.\w+\.|shp(?:pa|ca|at|ss)_|ops_ey|k_live_/, // Linear, SendGrid, Shopify, 1Password, Stripe
];

const ANY_SIGN = new RegExp(SIGNS.map(({ source }) => source).join('|'));

/** False only where the rules would find nothing. Loading and running them takes longer than a write. */
export function mayHoldSecret(content: Buffer): boolean {
  return ANY_SIGN.test(content.toString('latin1'));
}
