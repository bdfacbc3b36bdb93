/** The keys of all tables of shapes, which enter them at start-up. They tell a lost line break from prose. */
export const KNOWN_KEYS: string[] = [];
