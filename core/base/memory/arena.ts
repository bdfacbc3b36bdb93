// The memory manager: a bump allocator that is emptied after each operation.
// What start-up allocated (the shape tables, the rule catalogue) lies below a floor and survives.
// So a global must be complete when start-up ends: never fill or grow one during an operation.

import { AL_MASK, BLOCK, BLOCK_OVERHEAD, OBJECT, OBJECT_MAXSIZE, OBJECT_OVERHEAD } from "rt/common";

/** Room for a block's header and padding, and for 64 bytes of vector loads that start at its last byte. */
const SLACK: usize = 96;

let top: usize = 0;
let floor: usize = 0;
/** The end of memory, less the slack. */
let ceiling: usize = 0;

/** Rounds up so that the block after this one is aligned too. */
function padded(size: usize): usize {
  return ((size + BLOCK_OVERHEAD + AL_MASK) & ~AL_MASK) - BLOCK_OVERHEAD;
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

function take(size: usize): usize {
  const start = top + BLOCK_OVERHEAD;
  top = start + padded(size);
  changetype<BLOCK>(start - BLOCK_OVERHEAD).mmInfo = padded(size);
  return start;
}

export function __alloc(size: usize): usize {
  if (lacksRoomFor(size)) grow(size);
  return take(size);
}

export function __realloc(start: usize, size: usize): usize {
  const block = changetype<BLOCK>(start - BLOCK_OVERHEAD);
  const held = block.mmInfo;
  if (start + held === top && <u64>start + size < ceiling) {
    block.mmInfo = padded(size);
    top = start + block.mmInfo;
    return start;
  }
  if (size <= held) return start;
  const moved = __alloc(max(size, held << 1));
  memory.copy(moved, start, held);
  return moved;
}

function newAfterGrowing(size: usize, id: u32): usize {
  grow(OBJECT_OVERHEAD + size);
  return __new(size, id);
}

export function __new(size: usize, id: u32): usize {
  // With nothing left to do after the rare call, the usual path saves no registers.
  if (lacksRoomFor(OBJECT_OVERHEAD + size)) return newAfterGrowing(size, id);
  const start = inline.always(take(OBJECT_OVERHEAD + size));
  const header = changetype<OBJECT>(start - BLOCK_OVERHEAD);
  header.rtId = id;
  header.rtSize = <u32>size;
  return start + OBJECT_OVERHEAD;
}

export function __renew(object: usize, size: usize): usize {
  const start = __realloc(object - OBJECT_OVERHEAD, OBJECT_OVERHEAD + size);
  changetype<OBJECT>(start - BLOCK_OVERHEAD).rtSize = <u32>size;
  return start + OBJECT_OVERHEAD;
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
