"""A fight with places: how smoothly a token follows a finger, and how soon a roll is painted."""

from statistics import median

from tests.benchmark.figures import Figure
from tests.benchmark.phone import phone
from tests.benchmark.taps import attacks, restarted_fight, slow
from tests.browser.host import Host
from web.builder.prepare import SITE

DRAGS = 7
DRAG_PX = 240
# Quick enough to move a token in every frame.
PX_A_SECOND = 200
# The times of the frames in which the map was drawn again, from the first until the finger lifts.
WATCH_FRAMES = """map => {
    let [changed, lifted] = [false, false];
    const watcher = new MutationObserver(() => { changed = true; });
    watcher.observe(map, { subtree: true, attributes: true });
    addEventListener("pointerup", () => { lifted = true; }, { once: true });
    window.drawnAt = [];
    const frame = (time) => {
        if (lifted) return watcher.disconnect();
        if (changed) drawnAt.push(time);
        changed = false;
        requestAnimationFrame(frame);
    };
    requestAnimationFrame(frame);
}"""


def frames_a_second(gm, x, y):
    """While a finger slides down the large map from this pixel."""
    gm.dialog.locator("fight-map").evaluate(WATCH_FRAMES)
    slide = {"x": x, "y": y, "yDistance": DRAG_PX, "speed": PX_A_SECOND, "gestureSourceType": "touch"}
    gm.page.context.new_cdp_session(gm.page).send("Input.synthesizeScrollGesture", slide)
    gm.settle()
    times = gm.page.evaluate("drawnAt")
    return 1000 * (len(times) - 1) / (times[-1] - times[0])


def drag(gm):
    gm.settle()
    token = gm.dialog.get_by_role("button", name="Ada,").bounding_box()
    frames = frames_a_second(gm, token["x"] + token["width"] / 2, token["y"] + token["height"] / 2)
    gm.choose("Undo")
    return frames


def pan(gm):
    ground = gm.dialog.locator("fight-map").bounding_box()
    frames = frames_a_second(gm, ground["x"] + ground["width"] / 2, ground["y"] + 20)
    gm.choose("Fit")
    return frames


def measure(scratch):
    for count, must in ((20, 60), (90, None)):
        with Host(SITE) as host, phone(scratch / str(count)) as gm:
            restarted_fight(gm, host, count, placed=True)
            gm.tap("Map")
            for name, gesture in (("Dragging a token", drag), ("Panning", pan)):
                frames = round(median(gesture(gm) for _ in range(DRAGS)))
                yield Figure(f"{name}, {count} fighters, median", frames, "fps", must=must, at_least=True)
    with Host(SITE) as host, phone(scratch / "rolls") as gm:
        restarted_fight(gm, host, 9, placed=True)
        rolls, others = attacks(gm)
    yield Figure("Roll to painted result, nine fighters with places, 95th percentile", slow(rolls), "ms", must=50)
    yield Figure("  Attack, Undo and Next, 95th percentile", slow(others), "ms", must=50)
