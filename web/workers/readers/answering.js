// What both readers share. Each is a worker that turns one file into text, and the page then ends it.

/** @import { ReaderNews, ReaderRequest } from "../messages" */

/** A fault that the page can show as it is. Any other error means that the file is damaged. */
export class Refusal extends Error {}

/**
 * @param {string} what the kind of file, for messages
 * @param {(request: ReaderRequest, bytes: Uint8Array<ArrayBuffer>) => Promise<ReaderNews>} read
 */
export function answerWith(what, read) {
  /** @param {unknown} error */
  const reasonOf = (error) =>
    error instanceof Refusal ? error.message : `This ${what} is damaged or cut short, and cannot be read.`;
  addEventListener("message", async ({ data: request, ports: [port] }) => {
    /** @type {ArrayBuffer | undefined} */
    const content = await request.file.arrayBuffer().catch(() => undefined);
    const news = content
      ? await read(request, new Uint8Array(content)).catch((error) => ({ kind: "failed", reason: reasonOf(error) }))
      : { kind: "failed", reason: "The browser could not load the file. Choose it again." };
    port?.postMessage(news);
  });
}
