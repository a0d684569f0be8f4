import type { TextSink } from '../types.js';
import type { WideEncoding } from './sniff.js';

/** Without bytes, it gives up what it still holds. */
type Decode = (bytes?: Buffer) => string;

/** A sink for text in `encoding`, which hands it on as UTF-8. */
export function transcodingSink(encoding: WideEncoding, sink: TextSink): TextSink {
  const decode = encoding.startsWith('UTF-16') ? utf16Decoder(encoding) : utf32Decoder(encoding === 'UTF-32LE');
  const forward = (text: string) => {
    if (text) sink.write(Buffer.from(text));
  };
  return {
    write: (chunk) => forward(decode(chunk)),
    end: (whole) => {
      forward(decode());
      sink.end(whole);
    },
  };
}

function utf16Decoder(encoding: string): Decode {
  const decoder = new TextDecoder(encoding);
  return (bytes) => decoder.decode(bytes, { stream: bytes !== undefined });
}

function utf32Decoder(littleEndian: boolean): Decode {
  let rest: Buffer = Buffer.alloc(0);
  return (chunk) => {
    if (!chunk) return rest.length > 0 ? '\ufffd' : '';
    const bytes = Buffer.concat([rest, chunk]);
    const wholeBytes = bytes.length - (bytes.length % 4);
    let text = '';
    for (let at = 0; at < wholeBytes; at += 4) {
      const point = littleEndian ? bytes.readUInt32LE(at) : bytes.readUInt32BE(at);
      text += point <= 0x10ffff ? String.fromCodePoint(point) : '\ufffd';
    }
    rest = bytes.subarray(wholeBytes);
    return text;
  };
}
