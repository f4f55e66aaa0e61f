"""Looking into the browser's caches."""

import time

from tests.browser.gm import PATIENCE_MS

CACHED = """async () => {
    const addresses = async (name) => (await (await caches.open(name)).keys()).map((request) => request.url).sort();
    const entries = (await caches.keys()).map(async (name) => [name, await addresses(name)]);
    return Object.fromEntries(await Promise.all(entries));
}"""
SNAPSHOT_CACHE = "`ep2-melee:${new URL('.', location).pathname}:snapshot`"
SNAPSHOT_DIGEST = f"""async () => {{
    const find = (name) => caches.match(name, {{ cacheName: {SNAPSHOT_CACHE} }});
    return (await find("on-trial")) ? null : (await find("memory"))?.headers.get("Digest");
}}"""
READERS_KEPT = """async () => {
    const { readers } = JSON.parse(document.getElementById("site").textContent);
    return (await Promise.all(Object.values(readers).map((address) => caches.match(address)))).every(Boolean);
}"""


def eventually(gm, look):
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not (found := look()):
        assert time.monotonic() < deadline, "it never came about"
        gm.page.wait_for_timeout(50)
    return found


def cached(gm):
    """The addresses in each cache of the origin."""
    return gm.page.evaluate(CACHED)


def kept_snapshot(gm):
    """Wait until a snapshot is ready for the next start, and return its digest."""
    return eventually(gm, lambda: gm.page.evaluate(SNAPSHOT_DIGEST))


def kept_readers(gm):
    """Wait until the service worker has stored the readers of PDFs and workbooks, which come after all else."""
    eventually(gm, lambda: gm.page.evaluate(READERS_KEPT))


def starts(gm):
    """How each of this page's engines came up: "loaded" the plain way, or "restored" from the snapshot."""
    assert gm.page.evaluate("Worker.name") != "BorrowedWorker", "this test needs the mark own_engine"
    marks = gm.page.evaluate("performance.getEntriesByType('mark').map((mark) => mark.name)")
    return [mark.removeprefix("engine-") for mark in marks if mark in ("engine-loaded", "engine-restored")]
