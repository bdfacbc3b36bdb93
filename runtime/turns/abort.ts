import type { AgentSession } from "@earendil-works/pi-coding-agent";

/** Pi has no event for an abort while it is idle. A compaction begins with an abort too, which stays Pi's own. */
export function replaceAbort(session: AgentSession, replacement: () => Promise<void>): void {
  const { abort, compact } = session;
  session.abort = replacement;
  session.compact = (instructions) => {
    session.abort = abort;
    const compacted = compact.call(session, instructions);
    session.abort = replacement;
    return compacted;
  };
}
