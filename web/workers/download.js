const TYPES = new Map([
  ["html", "text/html; charset=utf-8"],
  ["txt", "text/plain; charset=utf-8"],
  ["js", "text/javascript"],
  ["css", "text/css"],
  ["svg", "image/svg+xml"],
  ["webmanifest", "application/manifest+json"],
]);

/**
 * Read a whole response, reporting each chunk's size as it arrives.
 * @param {Response} response
 * @param {string} name the file's name, for messages and for its type
 * @param {(bytes: number) => void} onBytes
 * @returns {Promise<Blob>} typed by the name, since static servers often get types wrong
 */
export async function readCounting(response, name, onBytes) {
  if (!response.ok || !response.body) throw new Error(`The server answered ${response.status} for ${name}.`);
  const reader = response.body.getReader();
  const chunks = [];
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    chunks.push(read.value);
    onBytes(read.value.length);
  }
  const type = TYPES.get(name.split(".").pop() ?? "") ?? response.headers.get("Content-Type") ?? "";
  return new Blob(chunks, { type });
}

/**
 * A network failure says only "Failed to fetch", so name the file.
 * @param {unknown} error
 * @param {string} name
 */
export function downloadError(error, name) {
  if (error instanceof Error && !(error instanceof TypeError)) return error;
  return new Error(`${name} could not be downloaded. Check the connection.`);
}
