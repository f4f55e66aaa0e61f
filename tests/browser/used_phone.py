"""Phones that tests share, which have the site stored already."""

from contextlib import contextmanager
from pathlib import Path

from tests.browser.gm import GM
from tests.browser.stores import kept_snapshot

LENDER = Path(__file__).with_name("lender.js")
BORROWER = Path(__file__).with_name("borrower.js")


class UsedPhone:
    """It holds the site and the engine's snapshot. Its first tab stays open."""

    def __init__(self, context, host):
        self.context, self.host = context, host
        visitor = GM(context.new_page())
        visitor.visit(host.url)
        visitor.wait_for_mark("offline-ready")
        kept_snapshot(visitor)
        visitor.page.close()

    @contextmanager
    def handed_to_a_gm(self):
        """A GM in a new tab, with nothing saved. Afterwards, the phone is put back as it was."""
        saves = {"origin": self.host.origin, "storageTypes": "indexeddb,local_storage"}
        devtools = self.context.new_cdp_session(self.context.pages[0])
        devtools.send("Storage.clearDataForOrigin", saves)
        devtools.detach()
        yield GM(self.context.new_page())
        for tab in self.context.pages[1:]:
            tab.close()
        self.context.clear_permissions()
        self.context.unroute_all()
        self.context.set_offline(False)


class LendingPhone(UsedPhone):
    """Its first tab keeps the shipped engine running, and lends it to all the others.

    Starting Pyodide would take a third of a short test's time, even from its snapshot. No reply depends on an earlier
    request, so one engine will do.
    """

    def __init__(self, context, host):
        super().__init__(context, host)
        self.lender = GM(context.pages[0])
        self.lender.page.goto(host.url + "notices.txt")
        self.lender.page.evaluate(LENDER.read_text(encoding="utf-8"))
        context.add_init_script(path=BORROWER)

    @contextmanager
    def handed_to_a_gm(self):
        with super().handed_to_a_gm() as gm:
            # An error in the engine is one in the page that asked it.
            self.lender.faults = gm.faults
            yield gm
