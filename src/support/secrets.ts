export const REDACTED = '[redacted]';

const WORDS =
  'pass(?:word|wd|phrase)|_pass\\b|_pwd\\b|secret|token|credentials?|psk\\b|(?:api|access|private|license|encryption|certificate|account|auth|tls|ssh|client)[-_.]?key|key-data|dockerconfigjson';
const SECRET_NAME = new RegExp(WORDS, 'i');
/** Endings that make a key point at a secret, or describe one, without holding it. */
const ABOUT_A_SECRET =
  /(?:name|namespace|ref|file|path|dir|seconds|type|ttl|url|uri|mode|enabled?|version|expiration|timeout|provider|secrets|tokens|encryption|reviews?|requests?|webhook|auth|config|(?:existing|pull|config|tls|\/)[-_]?secret)$/i;
const NOT_A_VALUE =
  /^(?:true|false|null|nil|none|yes|no|~|[|>][-+]?|[{[].*|<.*|\*+(?:HIDDEN\*+)?|\$[{(]?\w+[)}]?|\/[a-z]+\/[\w./-]+|REDACTED|DATA\+OMITTED|\d{1,3}(?: bytes)?)$/i;
const QUOTE = String.raw`\\{0,3}["']`;
const VALUE = String.raw`(?:(?<quote>${QUOTE})(?<inner>.{1,4096}?)(?:\k<quote>|$)|(?<bare>[^\s"',;&\\]+))`;

const ASSIGNMENT = new RegExp(
  String.raw`(?<key>(?:${WORDS})[\w.-]{0,32})(?:${QUOTE})?(?<sign>[ \t]{0,4}(?:=>?|:)[ \t]{0,60})${VALUE}`,
  'gid',
);
const FLAG = new RegExp(String.raw`--(?<key>[\w-]{0,32}(?:${WORDS})[\w-]{0,32})(?:${QUOTE}, ?| +)(?!-)${VALUE}`, 'gid');
const NAMED_VALUE = new RegExp(
  String.raw`name${QUOTE}: ?${QUOTE}(?<key>[\w.-]{1,80})${QUOTE}, ?${QUOTE}value${QUOTE}: ?${VALUE}`,
  'gd',
);
/** Forms that give a secret away by themselves. */
const SHAPES = [
  /:\/\/[^\s/:@]{0,100}:(?<bare>[^\s/]{1,300})@/dg,
  /https?:\/\/(?<bare>[\w-]{20,300})@/dg,
  /[\w.-]:(?<bare>[^\s:@/]{3,100})@tcp\(/dg,
  /\b(?:Bearer|Authorization: (?:Basic|Token)) (?<bare>(?=[a-z]{0,40}[^a-z\s])[\w.~+/=:-]{8,})/dg,
  /token starting with (?<bare>\w+)/dg,
  /(?:curl [^|;\n]{0,300}?(?:-u|--user) ["']?[^\s:]{1,100}:|sshpass -p ?["']?|login [^|;\n]{0,200}?-p ["']?|\b(?:mysql|mariadb)\w{0,8} [^|;\n]{0,200}?-p)(?<bare>[^\s"']+)/dg,
  /\/v3\/import\/(?<bare>[a-z0-9]{20,})/dg,
  /\b(?<bare>K10[0-9a-f]{20,64}::[^\s"']+|eyJ[\w-]{8,2000}\.[\w-]{8,8000}\.[\w-]*|(?:AKIA|ASIA)[A-Z0-9]{16}|gh[pousr]_\w{30,}|glpat-[\w-]{20,}|xox[abp]-[\w-]{10,})/dg,
  /\b(?:token|kubeconfig)-[\w-]{4,40}:(?<bare>[a-z0-9]{30,})/dg,
  /PRIVATE KEY-----(?:\\n| )(?<bare>[^-]{16,})/dg,
  /(?<bare>LS0tLS1CRUdJTiB(?:SU0EgUFJJ|FQyBQUk|QUklW|PUEVOU1NI)[\w+/=]+)/dg,
];
/** A cheap test that most lines fail, and that every form above passes. */
const HINT = new RegExp(
  `${WORDS}|://\\S{0,400}@|@tcp\\(|bearer |authorization: |curl | -p|/v3/import/|K10[0-9a-f]{8}|eyJ|AKIA|ASIA|gh[pousr]_|glpat-|xox[abp]-|kubeconfig-|PRIVATE KEY|LS0tLS1CRUdJTi`,
  'i',
);

export const mayHoldSecret = (text: string): boolean => HINT.test(text);
export const isSecretName = (name: string): boolean => SECRET_NAME.test(name) && !ABOUT_A_SECRET.test(name);
export const isSecretValue = (value: string): boolean => value.length > 0 && !NOT_A_VALUE.test(value);

export interface SecretSpan {
  start: number;
  end: number;
}

function spanOf(match: RegExpMatchArray): SecretSpan | undefined {
  const [start, end] = match.indices?.groups?.inner ?? match.indices?.groups?.bare ?? [];
  const value = match.groups?.inner ?? match.groups?.bare ?? '';
  return start !== undefined && end !== undefined && isSecretValue(value) ? { start, end } : undefined;
}

function assignedSpan(line: string, match: RegExpMatchArray): SecretSpan | undefined {
  const { key = '', sign = '', bare } = match.groups ?? {};
  const lead = line.slice(Math.max(0, (match.index ?? 0) - 120), match.index);
  const wholeKey = (/[\w./-]{0,60}$/.exec(lead)?.[0] ?? '') + key;
  const span = isSecretName(wholeKey) ? spanOf(match) : undefined;
  if (!span || bare === undefined) return span;
  // As a YAML key it owns the rest of the line, spaces and all.
  if (sign.includes(':') && /^[\s-]*[\w./-]*$/.test(lead) && /\s$/.test(sign))
    return { start: span.start, end: line.trimEnd().length };
  if (sign.includes('='))
    return {
      start: span.start,
      end: span.start + (/^[^\s"']+/.exec(line.slice(span.start, span.start + 4096))?.[0].length ?? 0),
    };
  // "Failed to create secret: Internal error" and "secrets-store:v1.4" are not assignments.
  return !/^pass/i.test(key) && (/^[A-Za-z][a-z]*[.:]?$/.test(bare) || sign === ':') ? undefined : span;
}

/** Where one line holds passwords, tokens or keys, in order. */
export function findSecrets(line: string): SecretSpan[] {
  if (!mayHoldSecret(line)) return [];
  const spans: (SecretSpan | undefined)[] = [];
  for (const match of line.matchAll(ASSIGNMENT)) spans.push(assignedSpan(line, match));
  for (const form of [FLAG, NAMED_VALUE]) {
    for (const match of line.matchAll(form)) if (isSecretName(match.groups?.key ?? '')) spans.push(spanOf(match));
  }
  for (const shape of SHAPES) for (const match of line.matchAll(shape)) spans.push(spanOf(match));
  return spans.filter((span) => span !== undefined).sort((a, b) => a.start - b.start);
}

export function maskLine(line: string): string {
  let masked = '';
  let from = 0;
  for (const { start, end } of findSecrets(line)) {
    if (start >= from) masked += line.slice(from, start) + REDACTED;
    from = Math.max(from, end);
  }
  return masked + line.slice(from);
}

const indentOf = (line: string): number => line.search(/[^\s-]|$/);
const hideValue = (line: string): string => line.replace(/^([\s-]*(?:"?[\w./-]+"?: )?).+$/, `$1${REDACTED}`);

/** Masks neighbouring lines, where one line may name the secret that the next holds. */
export function maskLines(text: string): string {
  const lines = text.split('\n');
  let secretIndent = Number.POSITIVE_INFINITY;
  const masked = lines.map((line, i) => {
    if (indentOf(line) > secretIndent) return hideValue(line);
    const opened = /^[\s-]*"?([\w./-]+)"?:\s*(?:[|>][-+]?|\{)?$/.exec(line)?.[1];
    const opensSecret =
      opened !== undefined &&
      (isSecretName(opened) || /^(?:data|stringData)$|last-applied-configuration$/.test(opened));
    secretIndent = opensSecret ? indentOf(line) : Number.POSITIVE_INFINITY;
    const previous = lines[i - 1];
    if (/^[\s-]*"?value"?: \S/.test(line)) {
      const name = /^[\s-]*"?(?:name|key)"?: "?([\w./-]+)/.exec(previous ?? '')?.[1];
      if (name === undefined || isSecretName(name)) {
        secretIndent = indentOf(line);
        return hideValue(line);
      }
    }
    const flag = /^[\s-]*"?--([\w-]+)"?,?$/.exec(previous ?? '')?.[1];
    const isKeyBody = /^\s*(?=.*[G-Z])[A-Za-z0-9+/]{48,}={0,2}$/.test(line);
    const isEmbeddedSecret = /"kind\\?": ?\\?"Secret\\?"/.test(line) && /ata\\?": ?\{/.test(line);
    return (flag && isSecretName(flag)) || isKeyBody || isEmbeddedSecret ? hideValue(line) : maskLine(line);
  });
  return masked.join('\n');
}
