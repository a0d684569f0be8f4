import { expect, test } from 'vitest';
import { judge, statusOf } from '../support/capture.js';
import { scratchFile } from '../support/scratch.js';

const NODES = `NAME   STATUS                     ROLES           AGE   VERSION
cp-1   Ready                      control-plane   90d   v1.34.1
w-1    Ready,SchedulingDisabled   <none>          90d   v1.34.1
w-2    Ready,SchedulingDisabled   <none>          90d   v1.34.1
`;
const DATED = { 'nodes.txt': `Tue Jul 14 10:30:00 UTC 2026\n${NODES}` };
const waiver = ({ rule = 'node/cordoned', subjects = '[Node/w-*]', expires = '2026-07-14' } = {}) =>
  `  - rule: ${rule}\n    subjects: ${subjects}\n    reason: Disks are being replaced\n    owner: platform\n    expires: ${expires}\n`;
const withWaivers = (files, ...entries) =>
  judge(files, { target: '1.34', waivers: scratchFile('waivers.yaml', `waivers:\n${entries.join('')}`) });

test('a waived finding is shown with its reason, and its check is waived and not passed', async () => {
  const report = await withWaivers(DATED, waiver());
  expect(report.findings[0].waived).toEqual({
    reason: 'Disks are being replaced',
    owner: 'platform',
    expires: '2026-07-14',
  });
  expect(statusOf(report, 'nodes-schedulable')).toBe('waived');
  expect(report.headline).toMatch(/, 1 waived$/);
});

test('two waivers can cover one finding between them', async () => {
  expect(
    statusOf(
      await withWaivers(DATED, waiver({ subjects: 'Node/w-1' }), waiver({ subjects: 'Node/w-2' })),
      'nodes-schedulable',
    ),
  ).toBe('waived');
});

test.each([
  ['expired', DATED, { expires: '2026-07-13' }],
  ['partial', DATED, { subjects: '[Node/w-1]' }],
  ['unused', DATED, { rule: 'node/not-ready' }],
  ['undated', { 'nodes.txt': NODES }, {}],
])('one that is %s is reported and excuses nothing', async (status, files, fields) => {
  const report = await withWaivers(files, waiver(fields));
  expect(report.waivers.map((each) => each.status)).toEqual([status]);
  expect(statusOf(report, 'nodes-schedulable')).toBe('fail');
});

test.each([
  [waiver({ rule: 'node/cordonned' }), /waivers\.yaml:2: there is no rule "node\/cordonned"/],
  [waiver({ subjects: 'w-1' }), /waivers\.yaml:3: "w-1" is no subject/],
  [waiver({ expires: '2026-02-30' }), /waivers\.yaml:6: "2026-02-30" is no date/],
  [waiver().replace('owner', 'onwer'), /waivers\.yaml:5: unknown key "onwer"/],
  [waiver().replace(/ {4}reason.*\n/, ''), /waivers\.yaml:2: "reason" is missing/],
  [waiver({ subjects: '[Node/a' }), /waivers\.yaml:4: not valid YAML/],
])('a mistake is an error with its line: %#', async (entry, message) => {
  await expect(withWaivers(DATED, entry)).rejects.toThrow(message);
});
