// Handing a file to the GM: through the share sheet where there is one, and otherwise as a download.

const KEEP_URL_MS = 60_000;

export const byTouch = () => matchMedia("(pointer: coarse)").matches;

/** @param {File} file */
export function download(file) {
  const link = Object.assign(document.createElement("a"), { download: file.name, href: URL.createObjectURL(file) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_URL_MS);
}

/**
 * @param {ShareData} data
 * @returns {Promise<boolean>} false if the browser would not. Closing the share sheet is the GM's choice, and counts.
 */
export async function shared(data) {
  if (!navigator.canShare?.(data)) return false;
  return navigator.share(data).then(
    () => true,
    (error) => error.name === "AbortError",
  );
}

/**
 * @param {string} name
 * @param {string} json
 */
export function offerFile(name, json) {
  const file = new File([json], name, { type: "application/json" });
  // A computer's share sheet has no way to save. Android shares no .json, and the import goes by content.
  const offered = /Android/.test(navigator.userAgent) ? new File([json], `${name}.txt`, { type: "text/plain" }) : file;
  // Not awaited, since later taps must not wait for a share sheet to close.
  (byTouch() ? shared({ files: [offered] }) : Promise.resolve(false)).then((sent) => sent || download(file));
}

/**
 * A name as part of a file's.
 * @param {string} name
 */
export const slug = (name) => (name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["fight"]).join("-").slice(0, 60);
