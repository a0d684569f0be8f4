/** A small seeded generator (xorshift), so that a failing input can be made again from its seed. */
export function randomFrom(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1) || 1;
  return (below) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) % below;
  };
}

const PIECES = [
  ...[
    '\n',
    '\n\n',
    ' ',
    '   ',
    '\t',
    ':',
    ': ',
    '- ',
    '-',
    '"',
    "'",
    '\\',
    '\\n',
    '{',
    '}',
    '[',
    ']',
    ',',
    '#',
    ' #',
    '|',
    '|-',
    '>',
    '&a ',
    '*a',
    '? ',
    '!!str ',
    '/',
    '(',
    ')',
    '=',
    '0',
    'é',
    '$ ',
    '---\n',
    '```\n',
  ],
  ...[
    'null',
    '<none>',
    'items:\n',
    '"items": [',
    'Name: x\n',
    'constructor',
    '__proto__',
    'password: ',
    '$ kubectl get pods -A\n',
    'Tue Jul 14 10:30:00 UTC 2026\n',
    '9999-99-99T99:99:99Z',
    '99999999999999999999d',
    'No resources found\n',
  ],
];

export function mutateText(text, others, random) {
  let result = text;
  for (let edits = 1 + random(4); edits > 0; edits--) {
    const at = random(result.length + 1);
    const [head, tail] = [result.slice(0, at), result.slice(at)];
    const lines = result.split('\n');
    const line = random(lines.length);
    const other = others[random(others.length)];
    const piece = PIECES[random(PIECES.length)];
    const changes = [
      () => head,
      () => head + tail.slice(1 + random(40)),
      () => head + piece + tail,
      () => head + piece + tail.slice(1 + random(8)),
      () => head + piece + tail.replace(/^\S*/, ''),
      () => head + other.slice(random(other.length)).slice(0, random(600)) + tail,
      () => lines.toSpliced(line, 1 + random(3)).join('\n'),
      () => lines.toSpliced(line, 0, lines[random(lines.length)]).join('\n'),
      () => lines.with(line, random(2) ? ` ${lines[line]}` : lines[line].slice(1)).join('\n'),
      // Long runs find patterns that backtrack.
      () => head + (random(2) ? piece : tail.slice(0, 1 + random(12))).repeat(random(20) ? 2 : 5000) + tail,
    ];
    result = changes[random(changes.length)]();
  }
  return result;
}

export function mutateBytes(bytes, random) {
  const result = Buffer.from(random(5) ? bytes : bytes.subarray(0, 1 + random(bytes.length)));
  for (let edits = random(5); edits > 0; edits--) {
    const at = random(result.length);
    result.fill(
      [0, 255, 0x37, random(256)][random(4)],
      at,
      Math.min(result.length, at + 1 + (random(3) ? 0 : random(12))),
    );
  }
  return result;
}
