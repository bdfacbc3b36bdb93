// The memory manager: a bump allocator that is emptied after each operation.
// What start-up allocated (the shape tables, the rule catalogue) lies below a floor and survives.
// So a global must be complete when start-up ends: never fill or grow one during an operation.

import { OBJECT_MAXSIZE } from "rt/common";

/** A block's type and then its size, where the standard library reads them. The collector's fields are left out. */
const HEADER: usize = 8;
/** Room for a block's header and padding, and for 64 bytes of vector loads that start at its last byte. */
const SLACK: usize = 96;

let top: usize = 0;
let floor: usize = 0;
/** The end of memory, less the slack. */
let ceiling: usize = 0;

function padded(size: usize): usize {
  return (size + 7) & ~7;
}

function grow(size: usize): void {
  if (top === 0) top = padded(__heap_base);
  const end = <u64>top + size + SLACK + 1;
  if (size > OBJECT_MAXSIZE || end > <u64>i32.MAX_VALUE) unreachable();
  const pages = memory.size();
  const missing = <i32>((end + 0xffff) >> 16) - pages;
  if (missing > 0 && memory.grow(max(missing, pages >> 1)) < 0 && memory.grow(missing) < 0) unreachable();
  ceiling = ((<usize>memory.size()) << 16) - SLACK;
}

function lacksRoomFor(size: usize): bool {
  return <u64>top + size >= ceiling;
}

function newAfterGrowing(size: usize, id: u32): usize {
  grow(size);
  return __new(size, id);
}

export function __new(size: usize, id: u32): usize {
  // With nothing left to do after the rare call, the usual path saves no registers.
  if (lacksRoomFor(size)) return newAfterGrowing(size, id);
  const header = top;
  store<u32>(header, id);
  store<u32>(header, <u32>size, 4);
  top = header + HEADER + padded(size);
  return header + HEADER;
}

/** The last block changes its size in place, and any other is moved if it grows. */
export function __renew(start: usize, size: usize): usize {
  const held = <usize>load<u32>(start - HEADER, 4);
  const isLast = start + padded(held) === top;
  if (isLast && lacksRoomFor(size)) grow(size);
  if (isLast) top = start + padded(size);
  if (isLast || size <= held) {
    store<u32>(start - HEADER, <u32>size, 4);
    return start;
  }
  const moved = __new(size, load<u32>(start - HEADER));
  memory.copy(moved, start, held);
  return moved;
}

export function __alloc(size: usize): usize {
  return __new(size, 0);
}

export function __realloc(start: usize, size: usize): usize {
  return __renew(start, size);
}

/** Ends start-up: everything allocated so far outlives every operation. */
export function sealArena(): void {
  __alloc(0);
  floor = top;
}

/** The bytes that this operation has taken so far. */
export function arenaSize(): usize {
  return top - floor;
}

/** Frees what was allocated since `arenaSize` gave this size. Nothing may still point to it. */
export function rewindArena(size: usize): void {
  top = floor + size;
}

export function resetArena(): void {
  top = floor;
}

// The compiler calls these for a collector that is not there.
export function __free(_start: usize): void {}
export function __link(_parent: usize, _child: usize, _expectMultiple: bool): void {}
export function __visit(_object: usize, _cookie: u32): void {}
export function __collect(): void {}
