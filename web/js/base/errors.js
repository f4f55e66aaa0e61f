/**
 * What went wrong, in words to show.
 * @param {unknown} error
 */
export function reasonOf(error) {
  return error instanceof Error ? error.message || error.name : String(error);
}
