const FILLER =
  /x{8}|X{8}|0{12}|\*{4}|EXAMPLE|(?:\b|_)(?:your|YOUR|redacted|REDACTED|placeholder|changeme)(?:\b|_)/;
const PASSWORD_NAME =
  /^(?:[A-Z]+_)*(?:TOKEN|PAT|KEY|SECRET|PASS|PASSWORD)$|^(?:(?:my|super|token|secret|pass|passwd|password|pw)[_-]?)+$|^%\w+%$/;

/** Whether what a rule matched is plainly an example. */
export function isPlaceholder(text: string): boolean {
  const [, user, password] = /:\/\/([^:/@]*):([^@]*)@/.exec(text) ?? [];
  if (password === undefined) return FILLER.test(text);
  return password === user || PASSWORD_NAME.test(password) || FILLER.test(password);
}
