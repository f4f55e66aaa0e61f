"""Other versions of the site, made by changing a copy of the built one."""

import lzma
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from web.builder import site as builder
from web.builder.pack_library import packed


def republish(folder):
    """Give a changed copy of the site the page and the service worker that a build would."""
    # A browser may look for an update at any moment, so it must never find a half-made worker.
    with TemporaryDirectory(dir=folder.parent) as scratch:
        copy = shutil.copytree(folder, Path(scratch, "site"))
        worker = copy / "service-worker.js"
        worker.write_text(worker.read_text("utf-8").split("\n", 1)[1], "utf-8")
        builder.write_page(copy)
        builder.seal(copy)
        for file in sorted(filter(Path.is_file, copy.rglob("*")), key=worker.__eq__):
            file.replace(folder / file.relative_to(copy))


def prepend(folder, name, code):
    script = folder / name
    script.write_text(f"{code}\n{script.read_text('utf-8')}", "utf-8")
    republish(folder)


def publish_version_2(folder):
    """A new page, which has another title, and a new engine, whose sample fight has a Dock robot."""
    data = folder / "library/pyengine-data.bin"
    data.write_bytes(packed(lzma.decompress(data.read_bytes()).replace(b"Dock guard", b"Dock robot")))
    prepend(folder, "app.js", "document.title = 'Version 2';")


def look_for_updates(gm):
    """The page looks whenever it comes back to the front."""
    gm.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    gm.page.wait_for_timeout(300)
