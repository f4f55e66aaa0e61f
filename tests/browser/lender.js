// Runs in the tab that lends its engine. See used_phone.py, and borrower.js for the other end.

(() => {
  const line = new BroadcastChannel("lent engine");
  let engine;

  function startEngine({ address, start }) {
    const worker = new Worker(address, { type: "module" });
    const { port1: port, port2 } = new MessageChannel();
    worker.postMessage(start, [port2]);
    const ready = new Promise((resolve) => {
      port.onmessage = ({ data: news }) => {
        if (news.kind === "ready") resolve(news);
        if (news.kind === "answer") line.postMessage({ tab: news.id.tab, news: { ...news, id: news.id.id } });
        if (news.kind !== "failed") return;
        // This fails the test that is running. The next one gets a new engine.
        console.error(`The lent engine failed: ${news.reason}`);
        line.postMessage({ news });
        worker.terminate();
        engine = undefined;
      };
    });
    return { port, ready };
  }

  line.onmessage = async ({ data: { tab, borrows, asks } }) => {
    if (borrows) engine ??= startEngine(borrows);
    if (!engine) return;
    const { port, ready } = engine;
    const news = await ready;
    if (borrows) line.postMessage({ tab, news });
    else port.postMessage({ ...asks, id: { tab, id: asks.id } });
  };
})();
