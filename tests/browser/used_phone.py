"""A phone that tests share, which has the site stored and the engine running.

Starting Pyodide would take a third of a short test's time, even from its snapshot. No reply depends on an earlier
request, so one tab stays open and lends the shipped engine to the tabs of every test.
"""

from contextlib import contextmanager, nullcontext
from pathlib import Path

from tests.browser.gm import GM
from tests.browser.stores import kept_snapshot

LENDER = Path(__file__).with_name("lender.js")
BORROWER = Path(__file__).with_name("borrower.js")


class UsedPhone:
    def __init__(self, context, host):
        self.context, self.host = context, host
        visitor = GM(context.new_page())
        visitor.visit(host.url)
        visitor.wait_for_mark("offline-ready")
        kept_snapshot(visitor)
        visitor.page.close()
        self.lender = GM(context.pages[0])
        self.lender.page.goto(host.url + "notices.txt")
        self.lender.page.evaluate(LENDER.read_text(encoding="utf-8"))
        self.devtools = context.new_cdp_session(self.lender.page)

    @contextmanager
    def handed_to_a_gm(self, *, own_engine):
        """A GM in a new tab, with nothing saved. Afterwards, the phone is put back as it was."""
        saves = {"origin": self.host.origin, "storageTypes": "indexeddb,local_storage"}
        self.devtools.send("Storage.clearDataForOrigin", saves)
        with nullcontext() if own_engine else self.context.add_init_script(path=BORROWER):
            gm = GM(self.context.new_page())
            # An error in the engine is one in the page that asked it.
            self.lender.faults = gm.faults
            yield gm
            for tab in self.context.pages[1:]:
                tab.close()
        self.context.clear_permissions()
        self.context.unroute_all()
        self.context.set_offline(False)
