/** The limit that stopped a load. */
export const enum Excess {
  None,
  Paths,
  TotalSize,
  Matching,
}
