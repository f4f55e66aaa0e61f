// The library and Pyodide's WebAssembly are shipped as xz, which takes a quarter less than a host's gzip.

import { XzReadableStream } from "xz-decompress";

/** The name that web/builder/site.py gives to the packed WebAssembly. */
export const PACKED_WASM = "pyodide-wasm.bin";
const WASM = "application/wasm";

/** @param {Response} packed */
export async function unpack(packed) {
  return new Uint8Array(await new Response(packed.body && new XzReadableStream(packed.body)).arrayBuffer());
}

/**
 * The service worker stores the WebAssembly unpacked. From the host, it is still packed.
 * @param {Response} response
 */
export async function asWasm(response) {
  if (response.headers.get("Content-Type") === WASM) return response;
  return new Response(await unpack(response), { headers: { "Content-Type": WASM } });
}
