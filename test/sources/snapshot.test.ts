import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { zip } from './support/pack.js';
import { readBytes } from './support/read.js';
import { noise, sha256, withFlippedBit } from './support/samples.js';

const NAME = 'etcd-snapshot-cp-1-1783987202';

function database(version = 2): Buffer {
  const bytes = Buffer.concat([Buffer.alloc(4096), noise(16384)]);
  bytes.writeUInt32LE(0xed0cdaed, 16);
  bytes.writeUInt32LE(version, 20);
  return bytes;
}

function withTrailer(bytes: Buffer): Buffer {
  return Buffer.concat([bytes, Buffer.from(sha256(bytes), 'hex')]);
}

const SNAPSHOT = withTrailer(database());

describe('an etcd snapshot', () => {
  it.each([NAME, 'any-name'])('is sound under the name %s, wherever chunks end', async (name) => {
    for (const chunkBytes of [13, 4096, SNAPSHOT.length - 5]) {
      expect((await readBytes(SNAPSHOT, { name, chunkBytes })).files).toEqual([
        { path: name, bytes: SNAPSHOT.length, sha256: sha256(SNAPSHOT), content: 'snapshot' },
      ]);
    }
  });

  it.each([
    ['is empty', NAME, Buffer.alloc(0)],
    ['is empty', `${NAME}.zip`, Buffer.alloc(0)],
    ['is empty', 'snapshot.db.gz', gzipSync('')],
    ['is unfinished', `${NAME}.part`, SNAPSHOT],
    ['is unfinished', 'snapshot.db.part', noise(4096)],
    ['does not begin like', NAME, withFlippedBit(SNAPSHOT, 17)],
    ['does not begin like', 'etcd-backup.db', Buffer.alloc(8192)],
    ['has database version 3', NAME, withTrailer(database(3))],
    ['has no checksum', NAME, database()],
    ['has no checksum', 'on-demand-cp-1-2083987202', SNAPSHOT.subarray(0, 9000)],
    ['fails its checksum', 'any-name', withFlippedBit(SNAPSHOT, 9000)],
    ['fails its checksum', `${NAME}.gz`, gzipSync(withFlippedBit(SNAPSHOT, -1))],
    ['could not be read whole', `${NAME}.gz`, gzipSync(SNAPSHOT).subarray(0, -3)],
  ])('%s: %s', async (fault, name, bytes) => {
    expect((await readBytes(bytes, { name })).files).toMatchObject([
      { path: name, content: 'snapshot', snapshotFault: expect.stringContaining(fault) },
    ]);
  });

  it('is the member of a zip', async () => {
    const reading = await readBytes(zip({ [NAME]: SNAPSHOT }), { name: `${NAME}.zip` });
    expect(reading.files.map(({ path, content, snapshotFault }) => [path, content, snapshotFault])).toEqual([
      [`${NAME}.zip`, 'archive', undefined],
      [NAME, 'snapshot', undefined],
    ]);
  });

  it('is not blamed for a limit', async () => {
    const reading = await readBytes(gzipSync(SNAPSHOT), { name: NAME, limits: { unpackedBytes: 5000 } });
    expect(reading.problems).toEqual({ [NAME]: 'limit' });
    expect(reading.file(NAME)?.snapshotFault).toBeUndefined();
  });

  it.each([
    ['member/snap/db', database(), 'binary'],
    ['containerd/meta.db', database(), 'binary'],
    ['etcd-snapshot-save.txt', 'Snapshot saved.\n', 'text'],
    [`.metadata/${NAME}`, '{}\n', 'text'],
    [`${NAME}.err`, '', 'empty'],
    ['etcd.log-1783987202', '', 'empty'],
    ['messages-20260714-1783987202', '', 'empty'],
    ['syslog-2026071401', '', 'empty'],
  ])('is not %s', async (name, bytes, content) => {
    const [file] = (await readBytes(bytes, { name })).files;
    expect([file?.content, file?.snapshotFault]).toEqual([content, undefined]);
  });
});
