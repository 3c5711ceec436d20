import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';

const utf8 = new TextEncoder();
const LAST_ASCII = 0x7f;
const COLON = 0x3a;

/**
 * SHA-256 of a text's UTF-8 bytes. WebCrypto is not used, as it would make every caller
 * asynchronous, and browsers do not offer it on plain HTTP.
 */
export function hashTextToHex(text: string): string {
  return bytesToHex(sha256(utf8.encode(text)));
}

/**
 * SHA-256 of `<seed>:<index>`. ASCII is copied byte by byte, because joining and encoding the text
 * would take as long as hashing it.
 */
export function hashBlock(seed: string, index: number): Uint8Array {
  const digits = String(index);
  const bytes = new Uint8Array(seed.length + 1 + digits.length);
  for (let at = 0; at < seed.length; at++) {
    const code = seed.charCodeAt(at);
    if (code > LAST_ASCII) return sha256(utf8.encode(`${seed}:${digits}`));
    bytes[at] = code;
  }
  bytes[seed.length] = COLON;
  for (let at = 0; at < digits.length; at++) bytes[seed.length + 1 + at] = digits.charCodeAt(at);
  return sha256(bytes);
}
