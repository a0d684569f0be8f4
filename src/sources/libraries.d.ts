// The block decoder below the library's stream wrapper comes without typings.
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
