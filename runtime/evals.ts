export { loadEvals } from "recipe-check";
export { type Conversation, eventsOfMessages, readConversation, sequenceHash } from "./judges/conversation.js";
export type { FaultKind, Grade, GradeOptions, SkipReason } from "./judges/grade.js";
export { type MatchOutcome, matchConversation } from "./judges/matching.js";
export type { JudgeOptions } from "./judges/models.js";
export { JudgePanel } from "./judges/panel.js";
export type { Rate } from "./judges/statistics.js";
