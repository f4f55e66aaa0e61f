// What the page and its workers say to each other.

export type Bytes = Uint8Array<ArrayBuffer>;

/** Addresses are relative to the site, and each names the version of its file. */
export interface EngineFiles {
  worker: string;
  loader: string;
  glue: string;
  wasm: string;
  /** The pieces of one zip, in order. */
  library: string[];
  /** The start of that zip's SHA-256. */
  libraryHash: string;
  /** The part of Pyodide's lock file that describes its build. */
  info: Record<string, string>;
  bytes: number;
}

/** The first message to the engine's worker. It carries the port that all later ones use. */
export interface EngineStart {
  files: EngineFiles;
  /** Whether the files come from the service worker, and not over the network. */
  stored: boolean;
  /** False after a worker has died: the snapshot may be why. */
  trustSnapshot: boolean;
  /** From the page's `navigator`. A worker's has no `maxTouchPoints`, and may give another `platform`. */
  device: { platform: string; maxTouchPoints: number };
}

export interface EngineRequest {
  id: number;
  request: string;
}

export type EngineNews =
  | { kind: "bytes"; bytes: number }
  | { kind: "restoring" }
  /** The worker holds the lock, if the browser has locks, for as long as it lives. */
  | { kind: "ready"; restored: boolean; lock: string | undefined }
  | { kind: "answer"; id: number; answer: string }
  | { kind: "failed"; reason: string };

export interface ReaderLimits {
  largestDocument: number;
  mostPagesUnasked: number;
  mostPages: number;
  largestWorkbook: number;
  mostCells: number;
}

/** The one message to a reader's worker. It carries the port for the answer. */
export interface ReaderRequest {
  file: File;
  /** Of a PDF, counted from 1. */
  pages: number[] | undefined;
  limits: ReaderLimits;
}

export type ReaderNews =
  /** A Document, of pyengine/importers/documents.py. */
  | { kind: "read"; document: object }
  /** A PDF that is too long to read whole, with how many pages it has. */
  | { kind: "book"; pages: number }
  /** A zip file that is no workbook. */
  | { kind: "other" }
  | { kind: "failed"; reason: string };

/** One version of the site. */
export interface Release {
  version: string;
  files: Record<string, { hash: string; size: number }>;
  /** Files that a fight does not need, and that nothing waits for. Older versions list none. */
  later?: Release["files"];
}

/**
 * To the service worker: make sure that the site is stored, or serve its newest version from now on.
 * A check gives the page's version, and whether the page says that it is ready for offline use.
 */
export type StoreRequest = { kind: "check"; version: string; ready?: boolean } | { kind: "update" };

export type StoreNews =
  | { kind: "progress"; loaded: number; total: number }
  | { kind: "evicted" }
  | { kind: "complete"; newest: string }
  | { kind: "updated" }
  | { kind: "failed"; reason: string };
