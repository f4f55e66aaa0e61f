new Worker("worker.js", { type: "module" }).onmessage = ({ data }) => data === 2 && performance.mark("engine-ready");
navigator.serviceWorker.register("service-worker.js");
navigator.serviceWorker.ready.then(() => performance.mark("offline-ready"));
