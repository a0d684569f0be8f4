import { createHash, type Hash, hash } from 'node:crypto';

/** SHA-256 that spares a file of one chunk, as most are, the cost of a native hash object. */
export class StoredHash {
  private onlyChunk: Buffer | undefined;
  private running: Hash | undefined;

  update(chunk: Buffer): void {
    if (this.onlyChunk) this.running = createHash('sha256').update(this.onlyChunk);
    this.onlyChunk = this.running ? undefined : chunk;
    this.running?.update(chunk);
  }

  hex(): string {
    return this.running?.digest('hex') ?? hash('sha256', this.onlyChunk ?? '');
  }
}
