import type { ByteReader, Chunks } from '../byte-reader.js';
import { interruptedMember } from '../fault.js';
import { type MemberHeader, SIGNATURE } from './zip-records.js';

/** A descriptor is an optional signature, a checksum, and two sizes of four or eight bytes each. */
const NARROW_BYTES = 12;
const WIDE_BYTES = 20;
const SIGNATURE_BYTES = 4;
/** The longest descriptor and the signature of the record after it. */
const LOOK_AHEAD_BYTES = SIGNATURE_BYTES + WIDE_BYTES + SIGNATURE_BYTES;
const SIGNATURE_START = Buffer.from('PK');

interface Descriptor {
  start: number;
  end: number;
  crc: number;
}

/**
 * The packed bytes of a member whose size is only given after them. Sets `header.crc` at the end.
 *
 * The member ends at the first descriptor that states its own distance from the start. That works for stored,
 * encrypted and damaged data alike, and no descriptor of a zip stored inside can pass for it.
 */
export async function* untilDescriptor(input: ByteReader, header: MemberHeader): Chunks {
  const start = input.position;
  for (;;) {
    const window = await input.peek(2 * LOOK_AHEAD_BYTES);
    const isLast = window.length < 2 * LOOK_AHEAD_BYTES;
    const undecidedFrom = Math.max(0, window.length - LOOK_AHEAD_BYTES);
    const found = findDescriptor(window, input.position - start, header.zip64);
    if (found && (isLast || found.start < undecidedFrom)) {
      header.crc = found.crc;
      yield input.take(found.start);
      input.take(found.end - found.start);
      return;
    }
    yield input.take(undecidedFrom);
    if (isLast) throw interruptedMember(input.problem);
  }
}

function findDescriptor(window: Buffer, passed: number, zip64: boolean): Descriptor | undefined {
  const numberAt = (at: number) => (at >= 0 && at + 4 <= window.length ? window.readUInt32LE(at) : undefined);
  const isRecord = (at: number) => numberAt(at) === SIGNATURE.member || numberAt(at) === SIGNATURE.directoryEntry;
  const statesDistance = (crcAt: number, start: number) =>
    start >= 0 && numberAt(crcAt + 4) === (passed + start) % 2 ** 32;

  for (let at = window.indexOf(SIGNATURE_START); at >= 0; at = window.indexOf(SIGNATURE_START, at + 2)) {
    if (numberAt(at) === SIGNATURE.descriptor) {
      const crcAt = at + SIGNATURE_BYTES;
      if (!statesDistance(crcAt, at)) continue;
      // Go and Java widen the sizes without notice, so the next record's place is better evidence than the header.
      const isWide = !isRecord(crcAt + NARROW_BYTES) && (zip64 || isRecord(crcAt + WIDE_BYTES));
      return { start: at, end: crcAt + (isWide ? WIDE_BYTES : NARROW_BYTES), crc: window.readUInt32LE(crcAt) };
    }
    if (!isRecord(at)) continue;
    const start = at - (zip64 ? WIDE_BYTES : NARROW_BYTES);
    if (statesDistance(start, start)) return { start, end: at, crc: window.readUInt32LE(start) };
  }
  return undefined;
}
