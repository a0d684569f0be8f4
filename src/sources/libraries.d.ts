// The parts of pinned libraries that lie below their stream wrappers, and come without typings.

declare module 'tar-stream/headers.js' {
  const headers: {
    /** Null for a blank block. Throws when the checksum is wrong. */
    decode(block: Buffer, encoding: BufferEncoding, allowV7: boolean): { name: string; size: number | null } | null;
  };
  export default headers;
}

declare module 'unbzip2-stream/lib/bzip2.js' {
  /** Returns the next `count` bits. Null asks to move on to a whole byte. */
  type ReadBits = (count: number | null) => number;
  const bzip2: {
    /** Returns the block size in units of 100,000 bytes. */
    header(bits: ReadBits): number;
    /** Decodes one block and returns the stream's checksum so far, or null at the stream's end. */
    decompress(
      bits: ReadBits,
      emit: (byte: number) => void,
      work: Int32Array,
      size: number,
      crc: number,
    ): number | null;
  };
  export default bzip2;
}
