/** An engine's worker that has been told to start. */
interface EngineWorker {
  worker: Worker;
  port: MessagePort;
  /** Settles with the reason, if its script fails. */
  crashed: Promise<string>;
}

/** What launch.js leaves for the rest of the page. */
declare var launch: {
  /** Why the page cannot run here at all, if it cannot. */
  obstacle: string;
  appRuns: boolean;
  early?: EngineWorker;
  startWorker: (trustSnapshot: boolean) => EngineWorker;
  ourServiceWorker: () => ServiceWorker | null;
};
