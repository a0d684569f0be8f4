import { type Limits, pastLimit } from '../support/limits.js';
import { ByteReader, type Chunks } from './byte-reader.js';
import { Fault } from './fault.js';

/** Layers that merely repack cost nothing against the limit, yet they take time, so their sum is bounded too. */
const REPACKING_ALLOWANCE = 3;
/**
 * Deflate cannot expand further than this, and real files rarely do. The other formats can, and their decoders are
 * too slow to reach the limit in good time, so what they unpack beyond this ratio has a smaller share of the limit.
 */
const PLAUSIBLE_RATIO = 1032;
const IMPLAUSIBLE = { share: 1 / 16, alwaysAllowedBytes: 2 ** 29 };
/** Folders, long names and compression frames are not members, but there are only ever a few for each member. */
const HEADERS_PER_MEMBER = 4;
const HEADERS_ALWAYS_ALLOWED = 200_000;

/** What one bundle has used of its limits. Each check throws a Fault of kind `limit`. */
export class Budget {
  private members = 0;
  private headers = 0;
  private unpackedBytes = 0;
  private bytesInAllLayers = 0;
  private implausibleBytes = 0;
  /** Once set, no further layer is begun: even its first block can take a good part of a second. */
  private exhausted: Fault | undefined;

  constructor(private readonly limits: Limits) {}

  countMember(): void {
    if (++this.members > this.limits.members) throw this.tooManyMembers();
  }

  countHeader(): void {
    const allowed = Math.max(this.limits.members * HEADERS_PER_MEMBER, HEADERS_ALWAYS_ALLOWED);
    if (++this.headers > allowed) throw this.tooManyMembers();
  }

  checkNesting(layers: number): void {
    if (layers <= this.limits.nesting) return;
    throw new Fault('limit', `was not unpacked, as its nesting ${pastLimit(this.limits, 'nesting')}`);
  }

  /** The refusal for a member that announces more bytes than the whole bundle may have. */
  refuseSize(declaredBytes: number): Fault | undefined {
    return declaredBytes > this.limits.unpackedBytes ? this.tooManyBytes() : undefined;
  }

  /** Reads `output`, which is unpacked from `input`, for as long as the limit allows. */
  meter(output: Chunks, input: ByteReader): ByteReader {
    return new ByteReader(this.charge(output, input), true);
  }

  /** When the input was itself unpacked it has been paid for, and this layer pays only for what it adds. */
  private async *charge(output: Chunks, input: ByteReader): Chunks {
    if (this.exhausted) throw this.exhausted;
    const start = input.position;
    let produced = 0;
    let charged = 0;
    let implausible = 0;
    for await (const chunk of output) {
      produced += chunk.length;
      const consumed = input.position - start;
      const newlyImplausible = Math.max(0, produced - consumed * PLAUSIBLE_RATIO - implausible);
      implausible += newlyImplausible;
      if (newlyImplausible > 0) this.countImplausible(newlyImplausible);

      const prepaid = input.unpacked ? consumed : 0;
      const due = Math.max(0, produced - prepaid - charged);
      const paid = Math.min(due, this.limits.unpackedBytes - this.unpackedBytes);
      charged += paid;
      this.unpackedBytes += paid;
      this.bytesInAllLayers += chunk.length;
      yield paid === due ? chunk : chunk.subarray(0, chunk.length - (due - paid));
      if (paid < due || this.bytesInAllLayers > this.limits.unpackedBytes * REPACKING_ALLOWANCE) {
        this.exhausted = this.tooManyBytes();
        throw this.exhausted;
      }
    }
  }

  private countImplausible(bytes: number): void {
    this.implausibleBytes += bytes;
    const allowed = Math.max(this.limits.unpackedBytes * IMPLAUSIBLE.share, IMPLAUSIBLE.alwaysAllowedBytes);
    if (this.implausibleBytes <= allowed) return;
    const reason = 'bytes that expand more than a thousandfold count 16 times, and their number';
    this.exhausted = new Fault(
      'limit',
      `was not read in full, as ${reason} ${pastLimit(this.limits, 'unpackedBytes')}`,
    );
    throw this.exhausted;
  }

  private tooManyMembers(): Fault {
    return new Fault('limit', `was not read in full, as the number of files ${pastLimit(this.limits, 'members')}`);
  }

  private tooManyBytes(): Fault {
    const reason = pastLimit(this.limits, 'unpackedBytes');
    return new Fault('limit', `was not read in full, as the number of unpacked bytes ${reason}`);
  }
}
