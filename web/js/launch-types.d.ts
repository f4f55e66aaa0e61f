/** An engine's worker that has been told to start. */
interface EngineWorker {
  worker: Worker;
  port: MessagePort;
  /** Settles with the reason, if its script fails. */
  crashed: Promise<string>;
}

type StillNode = string | { tag: string; svg: boolean; attributes: [string, string][]; children: StillNode[] };

interface Still {
  site: string;
  selected: string | null;
  up?: string | null;
  parts: { id: string; children: StillNode[] }[];
  tapped?: Element | null;
}

/** What launch.js leaves for the rest of the page. */
declare var launch: {
  /** Why the page cannot run here at all, if it cannot. */
  obstacle: string;
  appRuns: boolean;
  early?: EngineWorker;
  /** Set while the still of the last fight is on show. */
  still?: Still;
  startWorker: (trustSnapshot: boolean) => EngineWorker;
  ourServiceWorker: () => ServiceWorker | null;
};
