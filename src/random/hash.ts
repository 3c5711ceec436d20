import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';

const utf8 = new TextEncoder();

/** SHA-256 of a text's UTF-8 bytes. WebCrypto's is asynchronous, which would spread to every die. */
export function hashText(text: string): Uint8Array {
  return sha256(utf8.encode(text));
}

export function hashTextToHex(text: string): string {
  return bytesToHex(hashText(text));
}
