import shutil
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.browser.gm import GM
from tests.browser.host import Host
from tests.browser.releases import look_for_updates, prepend, publish_version_2
from tests.browser.stores import cached, eventually, kept_readers, kept_snapshot, starts
from tests.browser.test_attack import charge

VERSION_1 = "EP2 Melee"
VERSION_2 = "Version 2"
FETCH_UPDATE = """async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    return new Promise((resolve) => (installing.onstatechange = () => resolve(installing.state)));
}"""
VERSION_IN_USE = "async () => (await (await caches.match('release-in-use')).json()).version"


def installed(gm, url):
    gm.visit(url)
    gm.wait_for_mark("offline-ready")
    kept_readers(gm)
    return gm


def another_tab(gm, url):
    return installed(GM(gm.page.context.new_page()), url)


def wait_for_offer(gm):
    # A look that the browser began by itself, too early, would stand in for a single one of ours.
    eventually(gm, lambda: gm.button("Update").is_visible() or look_for_updates(gm))


def offer_version_2(gm, folder):
    publish_version_2(folder)
    wait_for_offer(gm)


def take_update(gm):
    gm.settle()
    gm.touch_and_go_on(gm.button("Update"))
    expect(gm.page).to_have_title(VERSION_2)
    gm.wait_for_mark("engine-ready")
    gm.settle()


@pytest.fixture
def user(new_gm, own_host):
    return installed(new_gm(), own_host.url)


def test_an_update_downloads_only_what_changed_and_then_needs_no_server(user, own_host):
    user.start_sample()
    own_host.requests.clear()
    offer_version_2(user, own_host.folder)
    assert set(own_host.requests) == {"service-worker.js", "index.html", "app.js", "pyengine-data.bin"}
    own_host.stop()
    take_update(user)
    charge(user)
    kept_readers(user)
    assert user.faults == []


def test_an_update_waits_for_the_user_however_often_the_page_is_closed(user, own_host):
    offer_version_2(user, own_host.folder)
    phone = user.page.context
    user.page.close()
    gm = installed(GM(phone.new_page()), own_host.url)
    expect(gm.button("Update")).to_be_visible()
    expect(gm.page).to_have_title(VERSION_1)
    gm.start_sample()
    expect(gm.row("Dock guard")).to_be_visible()


def test_the_old_version_and_its_snapshot_are_not_used_after_an_update(user, own_host):
    kept_snapshot(user)
    offer_version_2(user, own_host.folder)
    take_update(user)
    assert starts(user) == ["loaded"]
    user.start_sample()
    expect(user.row("Dock robot")).to_be_visible()
    expect(user.button("Update")).to_have_count(0)
    files = f"ep2-melee:{own_host.path}"
    eventually(user, lambda: max(Counter(url.split("?")[0] for url in cached(user)[files]).values()) == 1)


@pytest.mark.parametrize("name", ["index.html", "pyengine-data.bin"])
def test_an_update_that_is_cut_off_changes_nothing_and_arrives_later(user, own_host, name):
    publish_version_2(own_host.folder)
    own_host.cut.add(name)
    assert user.page.evaluate(FETCH_UPDATE) == "redundant"
    user.reload()
    user.start_sample()
    expect(user.row("Dock guard")).to_be_visible()
    expect(user.page).to_have_title(VERSION_1)
    expect(user.button("Update")).to_have_count(0)

    own_host.cut.clear()
    wait_for_offer(user)
    take_update(user)


def test_an_update_that_was_agreed_to_waits_for_the_end_of_the_attack(user, own_host):
    user.start_sample()
    offer_version_2(user, own_host.folder)
    # The dialog opens in the moment between the tap on Update and the service worker's answer.
    buttons = [user.button(name).element_handle() for name in ("Update", "Attack")]
    user.page.evaluate("buttons => buttons.forEach((button) => button.click())", buttons)
    user.choose("Enter dice")
    expect(user.page).to_have_title(VERSION_1)
    user.key_in("Ada’s attack", "98")
    expect(user.line).to_contain_text("misses")
    expect(user.page).to_have_title(VERSION_1)
    user.choose("Close")
    expect(user.page).to_have_title(VERSION_2)
    expect(user.ticker).to_contain_text("misses")


def test_a_tab_that_did_not_agree_keeps_its_version_even_for_a_new_worker(user, own_host):
    user.start_sample()
    other = another_tab(user, own_host.url)
    other.tap("Attack")
    offer_version_2(user, own_host.folder)
    own_host.stop()
    take_update(user)
    user.wait_for_mark("offline-ready")

    other.page.workers[-1].evaluate("setTimeout(close)")
    other.choose("Enter dice")
    other.key_in("Ada’s attack", "98")
    other.choose("Close")
    assert len(starts(other)) == 2
    expect(other.page).to_have_title(VERSION_1)
    take_update(other)


def test_a_version_that_cannot_run_gives_way_to_the_next(new_gm, own_host):
    script = own_host.folder / "app.js"
    sound = script.read_bytes()
    prepend(own_host.folder, "app.js", "if (navigator.serviceWorker.controller) throw new Error('Broken');")
    gm = installed(new_gm(), own_host.url)
    script.write_bytes(sound)
    publish_version_2(own_host.folder)
    assert gm.page.evaluate(FETCH_UPDATE) == "installed"
    broken = gm.page.evaluate(VERSION_IN_USE)
    gm.page.reload()
    expect(gm.page.get_by_role("alert")).to_contain_text("cannot run here")
    # Another reload now could cut the page off before it has asked for the update.
    eventually(gm, lambda: gm.page.evaluate(VERSION_IN_USE) != broken)
    gm.page.reload()
    expect(gm.page).to_have_title(VERSION_2)


@pytest.mark.parametrize(("first", "second"), [("one", "two"), ("one", "one/inner"), ("one/inner", "one")])
def test_two_copies_on_one_origin_leave_each_other_alone(new_gm, site, tmp_path, first, second):
    for path in sorted((first, second)):
        shutil.copytree(site, tmp_path / path)
    with Host(tmp_path, "/") as host:
        ours = installed(new_gm(), f"{host.url}{first}/")
        ours.start_sample()
        snapshot, before = kept_snapshot(ours), cached(ours)

        theirs = another_tab(ours, f"{host.url}{second}/")
        assert starts(theirs) == ["loaded"]
        offer_version_2(theirs, tmp_path / second)
        take_update(theirs)
        theirs.start_sample()
        kept_snapshot(theirs)
        expect(ours.button("Update")).to_have_count(0)
        assert {name: cached(ours)[name] for name in before} == before

    for gm, title, name in ((ours, VERSION_1, "Dock guard"), (theirs, VERSION_2, "Dock robot")):
        gm.reload()
        assert (gm.page.title(), starts(gm)) == (title, ["restored"])
        expect(gm.row(name)).to_be_visible()
    assert kept_snapshot(ours) == snapshot
