// FIPS 180-4. The core has no imports, so it cannot ask its host for this.

import { ByteBuffer } from "./byte-buffer";

const ROUNDS = 64;

function fractionOf(root: f64): u32 {
  return <u32>((root - floor(root)) * 4294967296.0);
}

function firstPrimes(): f64[] {
  const primes: f64[] = [];
  for (let candidate = 2; primes.length < ROUNDS; candidate++) {
    let divisor = 2;
    while (candidate % divisor !== 0) divisor++;
    if (divisor === candidate) primes.push(<f64>candidate);
  }
  return primes;
}

/** Of the text as UTF-8, in lower-case hexadecimal. */
export function sha256(text: string): string {
  const primes = firstPrimes();
  const constants = primes.map<u32>((prime: f64): u32 => fractionOf(Math.cbrt(prime)));
  const hash = primes.slice(0, 8).map<u32>((prime: f64): u32 => fractionOf(sqrt(prime)));
  const padded = new ByteBuffer(text.length + 72);
  padded.text(text);
  const bits = <u64>padded.length * 8;
  padded.byte(0x80);
  while (padded.length % 64 !== 56) padded.byte(0);
  for (let shift: u64 = 64; shift > 0; shift -= 8) padded.byte(<i32>(bits >> (shift - 8)) & 0xff);
  const words = new StaticArray<u32>(ROUNDS);
  for (let block = 0; block < padded.length; block += 64) {
    const state = hash.slice(0);
    for (let i = 0; i < ROUNDS; i++) {
      words[i] = i < 16 ? bswap<u32>(load<u32>(padded.start + <usize>(block + 4 * i))) : scheduled(words, i);
      step(state, constants[i] + words[i]);
    }
    for (let i = 0; i < 8; i++) hash[i] += state[i];
  }
  let hex = "";
  for (let i = 0; i < 64; i++) hex += "0123456789abcdef".charAt((hash[i >> 3] >> (28 - 4 * (i & 7))) & 15);
  return hex;
}

function scheduled(words: StaticArray<u32>, i: i32): u32 {
  const early = words[i - 15];
  const late = words[i - 2];
  const mixed =
    (rotr<u32>(early, 7) ^ rotr<u32>(early, 18) ^ (early >> 3)) +
    (rotr<u32>(late, 17) ^ rotr<u32>(late, 19) ^ (late >> 10));
  return words[i - 16] + words[i - 7] + mixed;
}

function step(state: u32[], input: u32): void {
  const a = state[0];
  const e = state[4];
  const first =
    state[7] + (rotr<u32>(e, 6) ^ rotr<u32>(e, 11) ^ rotr<u32>(e, 25)) + ((e & state[5]) ^ (~e & state[6])) + input;
  const second =
    (rotr<u32>(a, 2) ^ rotr<u32>(a, 13) ^ rotr<u32>(a, 22)) + ((a & state[1]) ^ (a & state[2]) ^ (state[1] & state[2]));
  for (let i = 7; i > 0; i--) state[i] = state[i - 1];
  state[4] += first;
  state[0] = first + second;
}
