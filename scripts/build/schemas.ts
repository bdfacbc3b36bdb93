export async function writeSchemas(): Promise<void> {}
