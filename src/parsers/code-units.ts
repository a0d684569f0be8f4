/** A text as one byte for each character, in a buffer that is used again: bytes read several times faster than a substring. */
export class CodeUnits {
  private bytes = Buffer.alloc(0);
  private units = new Uint8Array(0);

  /** Valid until the next call. Two line breaks follow the text, so a scan may look past its end. */
  of(text: string): Uint8Array {
    if (this.units.length < text.length + 2) {
      this.units = new Uint8Array(2 * text.length + 2);
      this.bytes = Buffer.from(this.units.buffer);
    }
    // The low byte of a wider character must not pass for punctuation.
    this.bytes.write(text.replace(/[\u0100-\uffff]/g, '\xff'), 'latin1');
    this.units[text.length] = 10;
    this.units[text.length + 1] = 10;
    return this.units;
  }
}

export function standsAt(units: Uint8Array, at: number, word: string): boolean {
  for (let i = 0; i < word.length; i++) if (units[at + i] !== word.charCodeAt(i)) return false;
  return true;
}
