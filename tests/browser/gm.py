"""A GM with a phone."""

import re
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True, "device_scale_factor": 2}
# Long enough for the engine to start on a busy machine.
PATIENCE_MS = 60_000
# The page takes two taps closer than this, on one spot, for a double tap. Without watcher.js, a GM waits it out.
DOUBLE_TAP_SECONDS = 0.4
SLIDE_STEPS = 6
WATCHER = Path(__file__).with_name("watcher.js")
PASTE = """(box, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""


class GM:
    """Works the page through its own controls only.

    Each method returns once the page has answered and painted, so a test may read the page straight afterwards.
    After a gesture made through Playwright itself, call `settle`.
    """

    def __init__(self, page):
        self.page = page
        page.set_default_timeout(PATIENCE_MS)
        self.dialog = page.locator(".dialog:visible")
        self.taps = 0
        self.faults = []
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", lambda line: line.type == "error" and self.faults.append(line.text))
        self.watch()

    def watch(self):
        self.page.add_init_script(path=WATCHER)

    def wait_for_mark(self, name):
        self.page.wait_for_function("name => performance.getEntriesByName(name).length", arg=name, polling=20)

    def visit(self, url):
        self.page.goto(url)
        self.wait_for_mark("engine-ready")
        self.settle()

    def reload(self):
        self.settle()
        self.page.reload()
        self.wait_for_mark("engine-ready")
        self.settle()

    def back(self):
        """Press the phone's Back button."""
        self.settle()
        self.page.go_back()
        self.settle()

    def settle(self):
        """Wait until every gesture so far has reached the page, been answered and been painted."""
        self.page.wait_for_function("() => watcher.settled()")

    def skip(self, seconds):
        """Move the page's running watchdogs on, as if this much time had passed."""
        self.page.evaluate("seconds => watcher.skip(seconds)", seconds)

    def touch(self, control):
        self.settle()
        control.tap()
        self.taps += 1
        self.settle()

    def touch_and_go_on(self, control):
        """Tap without waiting for the answer, for when the engine cannot give one yet."""
        control.tap()
        self.page.wait_for_function("() => watcher.delivered()")

    @contextmanager
    def sliding(self, *fingers):
        """Slide each finger from one pixel of the screen to another, and hold it there until the block ends."""
        self.settle()
        devtools = self.page.context.new_cdp_session(self.page)
        for step in range(SLIDE_STEPS + 1):
            share = step / SLIDE_STEPS
            points = [{"x": x + (to_x - x) * share, "y": y + (to_y - y) * share} for (x, y), (to_x, to_y) in fingers]
            touches = [point | {"id": number} for number, point in enumerate(points)]
            devtools.send(
                "Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": touches}
            )
        yield
        devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        self.taps += 1
        self.settle()

    def slide(self, *fingers):
        with self.sliding(*fingers):
            pass

    def button(self, name, within=None):
        """The button whose name is `name`, with or without a hint after it. Of several, the lowest."""
        pattern = re.compile(rf"^\s*{re.escape(name)}(\s|$)")
        named = (within or self.page).get_by_role("button", name=pattern)
        # In the selector, `:visible` would measure every element of the page.
        return named.and_(self.page.locator(":not(.test-card)")).filter(visible=True).last

    def tap(self, *names):
        """Tap buttons outside any dialog."""
        for name in names:
            expect(self.dialog).to_have_count(0)
            self.touch(self.button(name))

    def choose(self, *names, under=None):
        """Tap buttons of the open dialog."""
        within = self.dialog.get_by_role("group", name=under) if under else self.dialog
        for name in names:
            self.reveal(name)
            self.touch(self.button(name, within))

    def reveal(self, name):
        """Unfold the open menu, if this item is among the rare ones. That counts as a tap."""
        self.settle()
        fold = self.page.locator(".dialog.menu:visible details:not([open])")
        item = fold.locator(".menu-item > span", has_text=re.compile(rf"^{re.escape(name.split()[0])}"))
        if item.count() and not self.button(name, self.dialog).count():
            self.touch(fold.locator("summary"))

    def close(self):
        """Close the dialog. By its name alone, that could be the chip for close range."""
        self.touch(self.dialog.locator("header").get_by_role("button", name="Close"))

    def unfold(self, name):
        self.touch(self.dialog.locator("summary", has_text=name))

    def fill(self, **fields):
        self.settle()
        for label, value in fields.items():
            self.dialog.get_by_label(label.replace("_", " "), exact=True).fill(str(value))
            self.settle()

    def pick(self, label, option):
        """Choose from a drop-down."""
        self.settle()
        self.dialog.get_by_role("combobox", name=label).select_option(label=option)
        self.settle()

    def look_up(self, label, option):
        """Choose from a list that opens with a search."""
        self.choose(label)
        self.dialog.get_by_role("searchbox").fill(option)
        self.touch(self.dialog.locator(".listing").filter(has=self.page.get_by_text(option, exact=True)).first)
        expect(self.page.locator(".dialog.pick")).to_have_count(0)

    def key_in(self, question, digits):
        """Answer the keypad. A number is a sum, which needs OK. Text is keys, as typed."""
        expect(self.title).to_have_text(question)
        for key in [*str(digits), *(["OK"] if isinstance(digits, int) else [])]:
            self.touch(self.dialog.locator(".keypad").get_by_role("button", name=key, exact=True))
            self.taps -= 1

    @property
    def title(self):
        return self.dialog.locator("h2").first

    @property
    def line(self):
        return self.page.locator(".dialog.result:visible .aloud")

    @property
    def ticker(self):
        return self.page.locator(".ticker")

    def row(self, name):
        return self.page.locator(".fighter").filter(
            has=self.page.get_by_text(name, exact=True).and_(self.page.locator(".name"))
        )

    def select(self, name):
        self.settle()
        expect(self.dialog).to_have_count(0)
        if self.row(name).get_attribute("aria-pressed") != "true":
            self.touch(self.row(name))

    def more(self, name, item):
        self.select(name)
        self.tap("More")
        self.choose(item)

    def tab(self, name):
        expect(self.dialog).to_have_count(0)
        self.touch(self.page.locator(f"#tabs [data-tab={name.lower()}]"))

    def listing(self, name):
        """A row of the Roster tab."""
        named = self.page.get_by_text(name, exact=True).and_(self.page.locator("b"))
        return self.page.locator("#roster-pane .listing").filter(has=named).first

    def shelf(self, shelf, name=None):
        """Go to a shelf of the Roster tab, and tap a row on it."""
        self.settle()
        if not self.page.locator("#roster-pane").is_visible():
            self.tab("Roster")
        self.touch(self.button(shelf, self.page.locator(".segments")))
        if name:
            self.touch(self.listing(name))

    def new_fighter(self):
        self.tab("Roster")
        self.tap("New fighter")

    def add(self, name, weapon=None, side=None, **figures):
        self.new_fighter()
        self.fill(Name=name, **({"Melee": 60, "Fray": 50, "Durability": 35} | figures))
        if weapon:
            self.look_up("Add a weapon", weapon)
        if side:
            self.unfold("Side and notes")
            self.fill(Another_side=side)
        self.choose("Add")
        self.tab("Fight")
        expect(self.row(name)).to_be_visible()

    def paste(self, text):
        """Paste into the import box, which reads a paste at once."""
        self.settle()
        self.dialog.get_by_label("Text to import").evaluate(PASTE, text)
        self.settle()

    def upload(self, content, name="export.json"):
        self.settle()
        # Playwright takes seconds to hand over a large file that is not on disk.
        with TemporaryDirectory() as folder:
            file = Path(folder, name)
            file.write_bytes(content if isinstance(content, bytes) else content.encode())
            self.dialog.get_by_label("Choose files").set_input_files(file)
            self.settle()

    def download(self, tap):
        """The text of the file that `tap` hands over."""
        with self.page.expect_download() as started:
            tap()
        return started.value.path().read_text(encoding="utf-8")

    def start_sample(self):
        self.tap("Start the sample fight")
        expect(self.row("Ada")).to_be_visible()

    def needs(self):
        """The target numbers on the dialog."""
        return self.dialog.locator(".needs b")
