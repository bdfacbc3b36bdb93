/** The runtime names its option. Users of the command and of `pi` have a flag. */
export function withExposeAdvice(message: string): string {
  return message.replace(/use exposeEnv\.$/, "name that in --expose-env.");
}
