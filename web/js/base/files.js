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
 * @returns {Promise<"sent" | "cancelled" | "unable">} "cancelled" if the GM closed the share sheet
 */
export async function shared(data) {
  if (!navigator.canShare?.(data)) return "unable";
  return navigator.share(data).then(
    () => "sent",
    (error) => (error.name === "AbortError" ? "cancelled" : "unable"),
  );
}

/**
 * @param {string} name
 * @param {string} json
 * @returns {Promise<boolean>} whether it was handed over. Later taps must not wait for this, as a share sheet may stay open.
 */
export async function offerFile(name, json) {
  const file = new File([json], name, { type: "application/json" });
  // A computer's share sheet cannot save a file. Android will not share a .json, and the import ignores the extension.
  const offered = /Android/.test(navigator.userAgent) ? new File([json], `${name}.txt`, { type: "text/plain" }) : file;
  const outcome = byTouch() ? await shared({ files: [offered] }) : "unable";
  if (outcome === "unable") download(file);
  return outcome !== "cancelled";
}

/**
 * A name, made safe to use in a file's name.
 * @param {string} name
 */
export const slug = (name) => (name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["fight"]).join("-").slice(0, 60);
