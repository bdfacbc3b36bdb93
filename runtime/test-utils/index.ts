export { type ConformanceCase, hostConformanceCases } from "./conformance.js";
export { cleanEnv, type Fixture, type FixtureOptions, writeFixtureRecipe } from "./fixture.js";
export type { ReplayOptions } from "./replay.js";
export { replayConversation } from "./replay-conversation.js";
export * from "./scripted-model.js";
export type { HostAdapter } from "./trial.js";
