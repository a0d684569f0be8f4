import { expect, test } from 'vitest';
import { StatusLine } from '../../src/cli/status-line.js';
import { textStyle } from '../../src/cli/terminal.js';

test.each([
  [true, {}, true],
  [true, { NO_COLOR: '1' }, false],
  [true, { NO_COLOR: '' }, true],
  [true, { TERM: 'dumb' }, false],
  [true, { FORCE_COLOR: '0' }, false],
  [false, {}, false],
  [false, { FORCE_COLOR: '1' }, true],
])('on a TTY: %s, with %j, colour is %s', (isTTY, env, color) => {
  expect(textStyle({ isTTY, columns: 132 }, env)).toEqual({ color, width: isTTY ? 132 : undefined });
});

function drawnAt(times: number[], isTTY: boolean): string[] {
  const written: string[] = [];
  let now = 0;
  const status = new StatusLine({ isTTY, write: (text) => written.push(text.replace('\r\x1b[K', '')) }, () => now);
  for (now of times) status.update(() => `at ${now}`);
  status.clear();
  return written;
}

test('progress waits a second, redraws sparingly and erases itself', () => {
  expect(drawnAt([10, 999, 1000, 1050, 1200], true)).toEqual(['at 1000', 'at 1200', '']);
});

test('a quick run and a pipe get no progress at all', () => {
  expect([drawnAt([10, 999], true), drawnAt([5000], false)]).toEqual([[], []]);
});
