import pytest
from playwright.sync_api import expect

from tests.browser.releases import prepend
from tests.browser.stores import eventually, starts

pytestmark = pytest.mark.own_engine

# The engine asks the browser for its dice, so this is a way into the middle of an action.
WHILE_ROLLING = "crypto.getRandomValues = () => { %s }; undefined"
ENDINGS = {
    "the browser ends it": "setTimeout(close)",
    "its script throws": "setTimeout(() => { throw new Error('Broken'); })",
    "Pyodide fails fatally": WHILE_ROLLING % "throw new Error('Broken');",
}
HANG = WHILE_ROLLING % "console.log('hanging'); for (;;);"
EVERY_WORKER_FAILS_TO_ROLL = """const rollSoundly = crypto.getRandomValues.bind(crypto);
crypto.getRandomValues = (bytes) => {
    if (bytes.length === 1) throw new Error("No dice");
    return rollSoundly(bytes);
};"""
HOLD_THE_START = """const goOn = new Promise((resolve) => (new BroadcastChannel("go on").onmessage = resolve));
const compileAtOnce = WebAssembly.compileStreaming;
WebAssembly.compileStreaming = (source) => goOn.then(() => compileAtOnce(source));"""


def let_the_engine_start(gm):
    eventually(gm, lambda: gm.page.evaluate("new BroadcastChannel('go on').postMessage(0)") or starts(gm))
    gm.wait_for_mark("engine-ready")


def tap_early(gm, name):
    gm.settle()
    gm.page.reload()
    expect(gm.row("Ada")).to_be_visible()
    gm.touch_and_go_on(gm.button(name))
    expect(gm.page.locator("#top")).to_contain_text("Waiting")
    assert starts(gm) == []
    let_the_engine_start(gm)


def about_to_roll(gm, host, sabotage):
    gm.visit(host.url)
    gm.start_sample()
    gm.tap("Attack")
    gm.page.workers[0].evaluate(sabotage)


def expect_one_attack_and_one_new_worker(gm):
    eventually(gm, lambda: len(starts(gm)) == 2)
    gm.choose("Done")
    gm.tab("Log")
    expect(gm.page.locator(".log-entry", has_text="Ada attacks")).to_have_count(1)
    expect(gm.page.get_by_role("alert")).to_have_count(0)
    eventually(gm, lambda: len(gm.page.workers) == 1)


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_worker_is_replaced_and_the_action_is_taken_once(returning_gm, host, ending):
    gm = returning_gm
    about_to_roll(gm, host, ENDINGS[ending])
    gm.choose("Roll")
    expect_one_attack_and_one_new_worker(gm)


def test_a_worker_that_hangs_is_replaced_and_the_action_is_taken_once(returning_gm, host):
    gm = returning_gm
    about_to_roll(gm, host, HANG)
    with gm.page.expect_console_message(lambda line: line.text == "hanging"):
        gm.touch_and_go_on(gm.button("Roll", gm.dialog))
    gm.skip(seconds=20)
    expect_one_attack_and_one_new_worker(gm)


def test_a_request_that_ends_every_worker_is_reported_and_at_last_refused(new_gm, own_host):
    prepend(own_host.folder, "engine-worker.js", EVERY_WORKER_FAILS_TO_ROLL)
    gm = new_gm()
    gm.visit(own_host.url)
    gm.start_sample()
    gm.tap("Attack")
    gm.choose("Charge")
    gm.touch_and_go_on(gm.button("Roll", gm.dialog))
    eventually(gm, gm.dialog.get_by_role("alert").count)
    expect(gm.dialog.get_by_role("alert")).to_contain_text("No dice")
    assert len(starts(gm)) == 3

    gm.touch_and_go_on(gm.button("Try again", gm.dialog))
    expect(gm.dialog).to_contain_text("The engine could not answer this, and changed nothing.")
    gm.choose("Enter dice")
    gm.key_in("Ada’s attack", "98")
    expect(gm.ticker).to_contain_text("Ada misses")


def test_taps_made_before_the_engine_is_up_wait_visibly_and_are_answered(new_gm, own_host):
    prepend(own_host.folder, "engine-worker.js", HOLD_THE_START)
    gm = new_gm()
    gm.page.goto(own_host.url)
    let_the_engine_start(gm)
    gm.start_sample()
    gm.more("Ada", "Full defense")
    expect(gm.row("Ada")).to_contain_text("full defense")

    tap_early(gm, "Undo")
    expect(gm.row("Ada")).not_to_contain_text("full defense")
    tap_early(gm, "Attack")
    expect(gm.needs()).to_have_text(["70", "50"])
