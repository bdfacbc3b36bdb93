/** Pi keeps a failed response's status only in the text, as "429 …" or "OpenAI API error (429): …". */
export function httpStatusOf(errorMessage: string | undefined): string | undefined {
  return /^(?:[\w ]+\()?([45]\d\d)\b/.exec(errorMessage ?? "")?.[1];
}
