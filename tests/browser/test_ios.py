"""Some iOS 18 phones crash on WebAssembly GC, so the shipped Pyodide must do without it on an iPhone and an iPad."""

import json

import pytest

from tests.browser.stores import kept_snapshot, starts
from tests.browser.test_attack import charge

MAC = {"userAgent": "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7)", "platform": "MacIntel"}
IPHONE = {"userAgent": "Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X)", "platform": "iPhone"}
# Pyodide has two small modules that use GC, which are known here by what they export.
DISGUISE = """
for (const [name, value] of Object.entries(%s)) Object.defineProperty(navigator, name, { value });
self.usesOfGC = 0;
const { compile, Module } = WebAssembly;
const count = (bytes) => {
    if (/JsvError_Check|trampoline_call/.test(new TextDecoder().decode(bytes))) self.usesOfGC++;
    return bytes;
};
WebAssembly.compile = (bytes) => compile(count(bytes));
WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => new Module(count(bytes)) });
"""


@pytest.mark.parametrize(
    ("device", "touch_points", "uses_of_gc"), [(IPHONE, 5, 0), (MAC, 5, 0), (MAC, 0, 2)], ids=["iPhone", "iPad", "Mac"]
)
def test_pyodide_uses_webassembly_gc_only_off_ios(new_gm, own_host, device, touch_points, uses_of_gc):
    (worker,) = own_host.folder.rglob("engine-worker.js")
    worker.write_text(DISGUISE % json.dumps(device) + worker.read_text(encoding="utf-8"), encoding="utf-8")
    gm = new_gm()
    # A service worker would refuse the changed script.
    gm.page.add_init_script("delete Navigator.prototype.serviceWorker")
    gm.page.add_init_script(f"Object.defineProperty(navigator, 'maxTouchPoints', {{ value: {touch_points} }})")
    gm.visit(own_host.url)
    assert gm.page.workers[-1].evaluate("usesOfGC") == uses_of_gc
    kept_snapshot(gm)
    gm.reload()
    assert (starts(gm), gm.page.workers[-1].evaluate("usesOfGC")) == (["restored"], uses_of_gc)
    gm.start_sample()
    charge(gm)
    assert gm.faults == []
