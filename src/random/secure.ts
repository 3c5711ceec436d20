import { bytesToHex } from '@noble/hashes/utils.js';
import { type RandomSource, sourceFromBlocks } from './source.ts';

/** Bytes that nobody can predict or replay. */
export function secureSource(): RandomSource {
  return sourceFromBlocks(() => crypto.getRandomValues(new Uint8Array(32)));
}

/** 128 secure bits in lower-case hex: a token, a salt or a fresh seed. */
export function randomHex128(): string {
  return bytesToHex(crypto.getRandomValues(new Uint8Array(16)));
}
