// What memory/arena.ts makes global. The compiler knows; the type checker has to be told.

declare function sealArena(): void;
declare function resetArena(): void;
declare function rewindArena(size: usize): void;
declare function arenaSize(): usize;
declare function __new(size: usize, id: u32): usize;
declare function __renew(object: usize, size: usize): usize;
