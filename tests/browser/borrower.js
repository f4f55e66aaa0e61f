// Stands in for the engine's worker, and passes its messages to and from the one that lender.js keeps running.

(() => {
  // Tests replace this, to count or to stop what the page itself sends.
  const { postMessage } = MessagePort.prototype;
  const RealWorker = Worker;

  window.Worker = class BorrowedWorker {
    constructor(address, { type }) {
      // biome-ignore lint/correctness/noConstructorReturn: a reader of files runs as it is.
      if (String(address).includes("/readers/")) return new RealWorker(address, { type });
      if (type !== "module") throw new Error("Only the engine's worker can be borrowed.");
      this.address = new URL(address, location).href;
      this.line = new BroadcastChannel("lent engine");
    }

    postMessage(start, [port]) {
      const tab = crypto.randomUUID();
      this.line.onmessage = ({ data }) => (data.tab ?? tab) === tab && postMessage.call(port, data.news);
      this.line.postMessage({ tab, borrows: { address: this.address, start } });
      port.onmessage = ({ data }) => this.line.postMessage({ tab, asks: data });
    }

    terminate() {
      this.line.close();
    }
  };
})();
