"""What a host sends, with each file gzipped at the usual level."""

import gzip

from tests.benchmark.figures import Figure
from tests.benchmark.sites import built_with, stock_pyodide
from web.builder.prepare import SITE
from web.builder.site import READERS

GZIP_LEVEL = 6
PAGE = {"web/js/main.js": "console.debug(1);", "static/css/fight.css": "x{top:0}", "web/templates/credits.html": "."}
A_RULE = dict.fromkeys(("pyengine/rules/damage.py", "pyengine/views/form.py"), "CHANGED = 1")


def contents(site):
    return {path.read_bytes() for path in site.rglob("*") if path.is_file()}


def sent(files):
    return sum(len(gzip.compress(content, GZIP_LEVEL)) for content in files)


def measure(scratch):
    ours, stock = contents(SITE), contents(stock_pyodide(scratch / "stock"))
    yield Figure("First download of an empty stock Pyodide", sent(stock) / 1e6, "MB")
    readers = {(SITE / name).read_bytes() for name in READERS.values()}
    yield Figure("First download", sent(ours - readers) / 1e6, "MB", must=5.2, goal=4.6)
    yield Figure("The readers of PDFs and workbooks, fetched afterwards", sent(readers) / 1e6, "MB")
    changed = contents(built_with(scratch / "update", PAGE | A_RULE)) - ours
    name = "An update to a rule, a form, the script, a style and the page"
    yield Figure(name, sent(changed) / 1e3, "KB", must=500, goal=200)
