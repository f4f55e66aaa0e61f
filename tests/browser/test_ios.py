"""Some iOS 18 phones crash on WebAssembly GC, so the shipped Pyodide must do without it on an iPhone and an iPad."""

import json

import pytest

from tests.browser.stores import kept_snapshot, starts
from tests.browser.test_attack import charge

MAC = {"userAgent": "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7)", "platform": "MacIntel"}
IPHONE = {"userAgent": "Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X)", "platform": "iPhone"}
TOUCH = {"maxTouchPoints": 5}
# What the page's navigator says, what a worker's says, and how many modules then use GC.
DEVICES = {
    "iPhone": (IPHONE | TOUCH, IPHONE, 0),
    "iPad in desktop mode": (MAC | TOUCH, MAC | {"platform": "iPad"}, 0),
    "iPhone in desktop mode": (MAC | TOUCH, MAC | {"platform": "iPhone"}, 0),
    "Mac": (MAC | {"maxTouchPoints": 0}, MAC, 2),
}
POSE = "for (const [name, value] of Object.entries(%s)) Object.defineProperty(navigator.__proto__, name, { value });"
# Pyodide has two small modules that use GC, which are known here by what they export.
COUNT_USES = """
self.usesOfGC = 0;
const { compile, Module } = WebAssembly;
const count = (bytes) => {
    if (/JsvError_Check|trampoline_call/.test(new TextDecoder().decode(bytes))) self.usesOfGC++;
    return bytes;
};
WebAssembly.compile = (bytes) => compile(count(bytes));
WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => new Module(count(bytes)) });
"""


@pytest.mark.parametrize(("in_page", "in_worker", "uses_of_gc"), DEVICES.values(), ids=DEVICES)
def test_pyodide_uses_webassembly_gc_only_off_ios(new_gm, own_host, in_page, in_worker, uses_of_gc):
    (worker,) = own_host.folder.rglob("engine-worker.js")
    worker.write_text(POSE % json.dumps(in_worker) + COUNT_USES + worker.read_text(encoding="utf-8"), encoding="utf-8")
    gm = new_gm()
    # A service worker would refuse the changed script.
    gm.page.add_init_script("delete Navigator.prototype.serviceWorker")
    gm.page.add_init_script(POSE % json.dumps(in_page))
    gm.visit(own_host.url)
    assert gm.page.workers[-1].evaluate("usesOfGC") == uses_of_gc
    kept_snapshot(gm)
    gm.reload()
    assert (starts(gm), gm.page.workers[-1].evaluate("usesOfGC")) == (["restored"], uses_of_gc)
    gm.start_sample()
    charge(gm)
    assert gm.faults == []
