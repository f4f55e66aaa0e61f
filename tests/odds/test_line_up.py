"""Who wins, the line-up, its balance, and Play for them, through the page's requests."""

import json
import re
import subprocess
import sys

import pytest

from pyengine.api import handle
from pyengine.book.threats import THREATS
from pyengine.simulation.batches import MOST_FIGHTERS, play_batch
from pyengine.simulation.playout import parse_step
from pyengine.simulation.tactics import TACTICS
from pyengine.state.validation import read_fight
from pyengine.views.controls import edited
from pyengine.views.line_up import balance, scores
from pyengine.views.line_up.batch import SEED
from pyengine.views.line_up.scores import Score
from pyengine.views.line_up.shares import share

ADA = {"name": "Ada", "side": "Team", "melee": 70, "fray": 50, "durability": 40, "wielding": ["monofilament-sword"]}
THUG = {"name": "Thug", "side": "Gang", "melee": 40, "fray": 30, "durability": 20, "wielding": ["club"]}
GANG = [THUG | {"name": f"Thug {number}", "initiative_group": "Thug"} for number in (1, 2, 3)]
WHIPPER = {"side": "Enemy", "threat": "whipper", "count": 1}
KEPT_ADA = {"side": "Team", "kept": "a1", "count": 1}
ROSTER = {"fighters": [ADA | {"identity": "a1", "damage": 12, "own_dice": True}]}


def ask(what, *fighters, **request):
    answer = json.loads(handle(json.dumps({"ask": what, "fight": {"fighters": list(fighters)}, **request})))
    return answer.get("reply", answer)


def estimate(*fighters, until=30):
    reply = ask("wins", *fighters, until=until)
    while not reply["done"]:
        reply = ask("wins", *fighters, until=until, tally=reply["tally"])
    return reply


def line_up(*picks, **draft):
    return ask("line-up", roster=ROSTER, draft={"picks": list(picks), **draft})


def making(*picks, fighting=(), roster=ROSTER, **draft):
    return ask(
        "set-up", *fighting, roster=roster, draft={"do": "make-fight", "line_up": {"picks": list(picks)}, **draft}
    )


def foe_in(reply):
    return read_fight(reply["fight"]).fighters[-1]


def test_the_batches_add_up_to_one_run_of_the_simulation():
    reply = estimate(ADA, THUG)
    assert reply["tally"] == play_batch(read_fight({"fighters": [ADA, THUG]}), seed=SEED, fights=30)
    assert [each["side"] for each in reply["sides"]] == ["Team", "Gang"]
    assert (reply["played"], reply["further"]) == ("30 fights", 300)
    assert re.match(r"Usually \d+ turns?", reply["length"])


@pytest.mark.parametrize("fights", [5, 10, 37, 1000, 100_000])
def test_a_sampled_chance_is_never_exact_or_certain(fights):
    for count in {0, 1, 2, fights // 2, fights - 2, fights - 1, fights}:
        shown = share(count, fights)
        assert 1 <= int(shown["figure"][:-1]) <= 99
        assert shown["brief"][0] in "~<>"
        assert shown["word"] in ("under", "over") or re.fullmatch(r"±[1-9]\d?", shown["margin"])


def test_never_in_a_few_fights_claims_less_than_never_in_many():
    assert [share(0, fights)["brief"] for fights in (20, 1000)] == ["<17%", "<1%"]
    assert [share(fights, fights)["brief"] for fights in (20, 1000)] == [">83%", ">99%"]


def test_a_margin_never_reaches_past_all_or_none():
    assert [share(count, 57)["brief"] for count in (2, 20, 55)] == ["<12%", "~35%", ">88%"]


def test_a_handful_of_fights_shows_no_figure():
    assert {each["wins"]["figure"] for each in estimate(ADA, THUG, until=3)["sides"]} == {"…"}


def test_someone_who_is_dead_already_is_not_given_a_chance():
    fates = estimate(ADA, THUG, GANG[0] | {"damage": 99})["fates"]
    assert [each["dead"]["brief"] == "now" for each in fates] == [False, False, True]


def test_fighters_without_a_side_each_have_their_own():
    loners = [{key: value for key, value in each.items() if key != "side"} for each in (ADA, THUG)]
    assert [each["side"] for each in estimate(*loners, until=1)["sides"]] == ["Ada", "Thug"]


@pytest.mark.parametrize(
    ("fighters", "reason"),
    [
        ([], "Nobody is in"),
        (GANG, "only one side"),
        ([ADA, THUG | {"damage": 20}], "only Team is left standing"),
        ([ADA, *(THUG | {"name": f"T{number}"} for number in range(MOST_FIGHTERS))], f"up to {MOST_FIGHTERS}"),
    ],
)
def test_a_fight_with_no_question_in_it_says_why(fighters, reason):
    reply = ask("wins", *fighters)
    assert reason in reply["refusal"]
    assert reply["done"]


@pytest.mark.parametrize(
    "change", [{"fights": 7}, {"wins": {"Team": 30}}, {"turns": {"x": 30}}, {"fighters": []}, {"fighters": 3}]
)
def test_a_tally_of_another_fight_is_refused(change):
    assert "tally" in ask("wins", ADA, THUG, tally=estimate(ADA, THUG)["tally"] | change)["error"]


def test_a_line_up_starts_as_the_open_fight_unhurt_with_copies_counted():
    reply = ask("line-up", ADA | {"damage": 30}, *GANG, draft={})
    assert [[(each["name"], each["count"]) for each in camp["picks"]] for camp in reply["camps"]] == [
        [("Ada", 1)],
        [("Thug", 3)],
    ]
    fight = read_fight(reply["fight"])
    assert [(each.name, each.status.damage) for each in fight.fighters] == [(each["name"], 0) for each in (ADA, *GANG)]


def test_everyone_who_is_offered_can_be_lined_up():
    start = line_up(KEPT_ADA)
    options = start["camps"][1]["adder"]["options"]
    assert len(options) == len(THREATS) + 1
    for option in options:
        reply = ask("line-up", roster=ROSTER, draft=edited(start["draft"], option["edits"]) | {"open": 1})
        assert (reply["errors"], len(reply["fight"]["fighters"])) == ([], 2)


def test_every_weapon_that_is_offered_is_the_only_one_carried():
    start = line_up(KEPT_ADA, {"side": "Enemy", "threat": "soldier", "count": 1}, open=1)
    own, unarmed_with_guns, *others = start["camps"][1]["picks"][0]["controls"][-1]["options"]
    assert own["on"]
    for option in (unarmed_with_guns, *others):
        status = foe_in(ask("line-up", roster=ROSTER, draft=edited(start["draft"], option["edits"]))).status
        assert (len(status.wielding + status.weapons + status.ranged), status.grenades) == (1, {})


def test_typed_figures_are_those_in_force_and_reach_printed_attacks():
    typed = {"melee": "70", "durability": "70", "kinetic": "12", "fray": "20"}
    foe = foe_in(line_up(KEPT_ADA, WHIPPER | typed))
    assert [each.skill for each in foe.status.weapons] == [70, 70]
    assert (foe.stats.durability, foe.stats.wound_threshold, foe.stats.death_rating) == (70, 14, 105)
    assert (foe.stats.armor, foe.stats.fray) == ({"energy": 10, "kinetic": 12}, 20)


def test_a_wrong_figure_is_named_and_nothing_is_estimated():
    reply = line_up(KEPT_ADA, WHIPPER | {"durability": "lots"})
    assert reply["errors"][0]["path"] == ["picks", 1, "durability"]
    assert reply["fight"] is None


def test_a_character_who_has_left_the_roster_is_left_out():
    reply = line_up(KEPT_ADA | {"kept": "gone"}, KEPT_ADA, WHIPPER)
    assert "no longer has" in reply["camps"][0]["picks"][0]["fault"]
    assert len(reply["fight"]["fighters"]) == 2


def test_unfolding_a_pick_asks_the_same_question_and_its_number_does_not_move_the_balance():
    assert line_up(KEPT_ADA, WHIPPER)["fight"] == line_up(KEPT_ADA, WHIPPER, open=1)["fight"]
    assert line_up(KEPT_ADA, WHIPPER)["balancing"] == line_up(KEPT_ADA, WHIPPER | {"count": 0})["balancing"]


def gap_in(fight):
    fight = read_fight(fight)
    return fight.apart, fight.fighters[-1].status.at[0] - fight.fighters[0].status.at[0]


def test_the_sides_start_as_far_apart_as_is_typed_or_else_as_the_open_fights_did():
    assert gap_in(line_up(KEPT_ADA, WHIPPER)["fight"]) == (10, 10)
    assert gap_in(ask("line-up", fight={"fighters": [ADA, THUG], "apart": 50}, draft={})["fight"]) == (50, 50)
    typed = line_up(KEPT_ADA, WHIPPER, meters="35")
    assert (gap_in(typed["fight"]), typed["distance"]["line"]) == ((35, 35), "35 m apart")
    assert typed["charting"] == line_up(KEPT_ADA, WHIPPER)["charting"]
    wrong = line_up(KEPT_ADA, WHIPPER, meters="far")
    assert (wrong["fight"], wrong["errors"][0]["path"]) == (None, ["meters"])
    assert "“Meters” field must be a number" in wrong["refusal"]


def test_the_distance_and_the_orders_go_into_the_prepared_fight():
    draft = {"picks": [KEPT_ADA, WHIPPER], "meters": 20, "orders": {"Enemy": {"holds_pools": True}}}
    fight = making(line_up=draft)["prepared"]["fight"]
    assert (gap_in(fight), fight["orders"]) == ((20, 20), draft["orders"])


def test_a_copy_of_the_open_fight_takes_over_its_orders():
    fight = {"fighters": [ADA, THUG], "orders": {"Gang": {"morale": "to-the-last"}, "Team": {"holds_pools": True}}}
    reply = ask("line-up", fight=fight, draft={})
    assert reply["orders"]["line"] == "Every side fights to the last. Team holds its pools back."
    until_losing = reply["orders"]["controls"][1]["options"][1]["edits"]
    changed = ask("line-up", draft=edited(reply["draft"], until_losing))
    assert changed["fight"]["orders"] == {"Team": {"holds_pools": True}, "Enemy": {"morale": "until-losing"}}


def test_a_pick_shows_all_that_it_brings_along_and_can_be_tried_without():
    launcher = {"name": "Launcher", "damage": "3d10", "traits": ["single-use"], "capacity": 1}
    rested = ADA | {"ranged": [launcher], "grenades": {"frag": 2}}
    worn = {"traumas": 2, "stress": 9, "effects": ["nerve-damage"], "ware": ["mrdr"], "wil": 15}
    used = {"wielding": [], "used": ADA["wielding"], "ranged": [launcher | {"rounds": 0}]}
    start = line_up({"side": "Team", "count": 1, "fighter": rested | worn | used}, WHIPPER, open=0)
    (pick,) = start["camps"][0]["picks"]
    assert "2 grenades" in pick["hint"].replace("\xa0", " ")
    assert [each["text"] for each in pick["brings"]] == [
        "2 traumas: −20 on tests",
        "stress 9/30: no penalty",
        "Nerve damage: −5 on tests",
        "on MRDR: wounds ignored +1, vigor +2, social −20",
        "Monofilament Sword: used up",
        "Launcher: spent",
    ]
    without = edited(start["draft"], [edit for each in pick["controls"][0]["options"] for edit in each["edits"]])
    fresh = line_up({"side": "Team", "count": 1, "fighter": rested | {"wil": 15}}, WHIPPER)
    assert fresh["camps"][0]["picks"][0]["brings"] == []
    tried, anew = (read_fight(each["fight"]).fighters[0] for each in (ask("line-up", draft=without), fresh))
    assert (tried.status, tried.points) == (anew.status, anew.points)


def test_in_the_prepared_fight_a_character_is_themself_once_and_copies_are_a_group():
    prepared = making(KEPT_ADA, KEPT_ADA | {"side": "Enemy"}, WHIPPER | {"count": 2})["prepared"]
    fighters = read_fight(prepared["fight"]).fighters
    assert prepared["name"] == "Ada, Whipper ×2"
    assert fighters[0].identity == "a1"
    assert len({each.identity for each in fighters}) == 4
    assert [each.sheet.initiative_group for each in fighters] == [None, None, "Whipper", "Whipper"]


def test_making_a_fight_says_what_differs_and_a_what_if_is_a_stand_in():
    picks = (KEPT_ADA | {"weapon": "club"}, WHIPPER)
    form = making(*picks)
    assert "Monofilament Sword → Club.\\nDamage: 12 → 0." in json.dumps(form["sections"], ensure_ascii=False)
    assert form["prepared"]["fight"]["fighters"][0] == ROSTER["fighters"][0] | {"at": [0, 0]}
    stand_in = making(*picks, stand_ins={"a1": True})["prepared"]["fight"]["fighters"][0]
    assert (stand_in["name"], stand_in["wielding"], stand_in["identity"] == "a1") == ("Ada (what-if)", ["club"], False)
    assert making(KEPT_ADA, WHIPPER, roster={"fighters": [ADA | {"identity": "a1"}]})["sections"] == []


def test_a_what_if_weapon_leaves_the_printed_attacks_of_the_body():
    attacks = [{"name": name, "damage": "3d6", "printed": True} for name in ("Claws", "Machete")]
    pick = {"side": "Enemy", "count": 1, "weapon": "club", "fighter": THUG | {"wielding": [], "weapons": attacks}}
    thug = making(KEPT_ADA, pick)["prepared"]["fight"]["fighters"][1]
    assert (thug["wielding"], thug["weapons"]) == (["club"], attacks[:1])


def test_someone_on_the_team_who_is_not_in_the_roster_is_not_healed_by_a_line_up():
    fighting = (ADA | {"damage": 9}, THUG | {"damage": 5})
    picks = ask("line-up", *fighting, draft={})["draft"]["picks"]
    fighters = making(*picks, fighting=fighting, roster={})["prepared"]["fight"]["fighters"]
    assert [each.get("damage") for each in fighters] == [9, None]


def searched(chance_against, most=30):
    """The grades that the search ends with, when each number of foes has this chance."""
    found = {}
    while number := next(balance.wanted(found, most), None):
        fights = found.get(number, Score()).fights + scores.GLANCE
        found[number] = Score(round(chance_against(number) * fights), fights)
    return [each["count"] or each["hint"] for each in balance.grades(found, most)]


def test_the_balance_finds_where_the_chance_crosses_each_grade():
    assert searched(lambda foes: max(0, 1.02 - foes * 0.04)) == [4, 13, 20]
    assert searched(lambda foes: 0.95 if foes < 3 else 0.05) == [2, "between 2 and 3", 3]
    assert searched(lambda _: 0) == ["one is too many", "one is too many", 1]
    assert searched(lambda _: 1) == [30, "more than 30", "more than 30"]


def edit(threat, **typed):
    opened = ask("set-up", draft={"do": "edit", "threat": threat})["draft"]
    return ask("set-up", draft=edited(opened, [(("fighter", *key.split("__")), value) for key, value in typed.items()]))


def test_a_skill_typed_into_the_editor_moves_printed_attacks_by_as_much():
    (whipper,) = edit("whipper", melee="65")["step"]["fighters"]
    assert [each["skill"] for each in whipper["weapons"]] == [65, 65]
    opened = ask("set-up", whipper, draft={"do": "edit", "by": "Whipper"})["draft"]
    typed = [(("fighter", "melee"), "45"), (("fighter", "weapons", 0, "skill"), "80")]
    step = ask("set-up", whipper, draft=edited(opened, typed))["step"]
    assert [each["skill"] for each in ask("act", whipper, step=step)["fight"]["fighters"][0]["weapons"]] == [80, 45]


def test_guns_moves_a_gun_that_has_its_own_total():
    gunner = THUG | {"skills": {"guns": 50}, "ranged": [{"id": "holdout", "skill": 60}]}
    opened = ask("set-up", gunner, draft={"do": "edit", "by": "Thug"})["draft"]
    step = ask("set-up", gunner, draft=edited(opened, [(("fighter", "skills", "guns"), "40")]))["step"]
    assert ask("act", gunner, step=step)["fight"]["fighters"][0]["ranged"][0]["skill"] == 50


def test_in_a_scenario_a_printed_total_stays_final():
    fight = read_fight({"fighters": [{"template": "whipper", "melee": 90}]})
    assert [each.skill for each in fight.fighters[0].status.weapons] == [55, 55]


def offer(name, *fighters, in_roster=()):
    menu = ask("menu", *fighters, name=name, in_roster=list(in_roster))
    items = (each for group in menu["groups"] for each in group["items"])
    return next((each["draft"] for each in items if each["label"] == "Play for them"), None)


@pytest.mark.parametrize(
    ("thug", "mate", "in_roster", "offered"),
    [
        ({}, {}, [], True),
        ({"own_dice": True}, {}, [], False),
        ({}, {"own_dice": True}, [], False),
        ({}, {}, ["Thug 1"], False),
        ({}, {}, ["Thug"], False),
        ({}, {}, ["Ada"], True),
        ({"own_dice": False}, {"own_dice": True}, ["Thug"], True),
        ({"conditions": ["unconscious"]}, {}, [], False),
    ],
)
def test_only_an_npc_who_can_act_is_played(thug, mate, in_roster, offered):
    assert bool(offer("Thug", ADA, THUG | thug, GANG[0] | mate, in_roster=in_roster)) == offered


def test_the_form_itself_refuses_a_player_and_leaves_one_out_of_a_group():
    assert "player" in ask("form", ADA, THUG, draft={"do": "go", "by": "Ada", "kept": []})["error"]
    gang = [each | {"own_dice": each["name"] == "Thug 2"} for each in GANG]
    assert ask("form", ADA, *gang, draft=offer("Thug 1", ADA, *gang))["title"] == "Play for Thug 1 and 3"


def play_by(monkeypatch, steps):
    class Scripted:
        def __init__(self, _):
            pass

        def go(self, scene, name, _):
            for step in steps(scene.fight, scene[name]):
                scene.take(parse_step(step))

    monkeypatch.setitem(TACTICS, "best", Scripted)


@pytest.fixture
def standing_then_striking(monkeypatch):
    def steps(_, fighter):
        strike = {"do": "attack", "by": fighter.name, "targets": ["Ada"], "weapon": "club"}
        return [*([{"do": "stand", "by": fighter.name}] if fighter.status.conditions else []), strike]

    play_by(monkeypatch, steps)


@pytest.mark.usefixtures("standing_then_striking")
def test_a_groups_go_is_one_action_that_stands_up_and_then_attacks_together():
    fighters = [ADA | {"durability": 500}, GANG[0], GANG[1] | {"conditions": ["prone"]}, GANG[2]]
    form = ask("form", *fighters, draft=offer("Thug 1", *fighters))
    assert [each["do"] for each in form["step"]["steps"]] == ["stand", "together"]
    shown = [each["label"] for each in form["sections"][0]["controls"] if each["kind"] == "entry"]
    assert shown == ["Thug 2 stands up", "Thug 1, 2 and 3 attack Ada"]
    acted = ask("act", *fighters, step=form["step"])
    assert acted["entry"]["title"] == "Thug 1, 2 and 3 attack Ada"
    assert acted["entry"]["headline"].startswith("Thug 2 stands up.")
    assert "conditions" not in acted["fight"]["fighters"][2]
    assert sorted(acted["fight"]["last_attacks"]) == ["Thug 1", "Thug 2", "Thug 3"]
    assert ask("act", *fighters, step=form["step"], answers=acted["answers"])["fight"] == acted["fight"]


@pytest.mark.usefixtures("standing_then_striking")
def test_one_fighters_target_number_is_shown_as_it_will_be_once_they_are_up():
    fighters = [ADA, THUG | {"conditions": ["prone"]}]
    form = ask("form", *fighters, draft=offer("Thug", *fighters))
    assert form["plans"] == ask("form", ADA, THUG, draft=offer("Thug", ADA, THUG))["plans"] != []
    asked = ask("act", *fighters, step=form["step"], typed="all")
    assert asked["question"]["needed"] == form["plans"][0]["acting"]["needed"]


@pytest.mark.parametrize(("buys", "warning"), [(False, "This lets go of Ada"), (True, "")])
def test_a_holder_is_warned_of_letting_go_only_if_the_whole_go_would(monkeypatch, buys, warning):
    steps = [{"do": "buy", "by": "Thug", "what": "extra-action"}] if buys else []
    steps.append({"do": "attack", "by": "Thug", "targets": ["Bo"], "weapon": "club", "dice": {"attack": 98}})
    play_by(monkeypatch, lambda *_: steps)
    grab = {"do": "grapple", "by": "Thug", "targets": ["Ada"], "dice": {"attack": 35, "defense": 98}}
    fight = ask("act", ADA, ADA | {"name": "Bo"}, THUG | {"pools": {"vigor": 1}}, step=grab)["fight"]
    fight = ask("act", fight=fight, step={"do": "end-turn"})["fight"]
    form = ask("form", fight=fight, draft={"do": "go", "by": "Thug", "kept": []})
    assert form["warning"] == warning
    acted = ask("act", fight=fight, step=form["step"])
    assert ("holding" in acted["fight"]["fighters"][2]) == buys
    assert acted["entry"]["headline"].startswith("Thug spends 1 Vigor" if buys else "Thug misses")


def test_a_go_leaves_out_a_step_that_has_become_impossible_and_cannot_hold_another():
    stand = {"do": "stand", "by": "Thug"}
    prone = THUG | {"conditions": ["prone"]}
    drop = {"do": "drop", "by": "Thug", "weapon": "club"}
    acted = ask("act", ADA, prone, step={"do": "go", "steps": [stand, drop, drop]})
    assert acted["fight"]["fighters"][1]["dropped"] == ["club"]
    assert "steps" in ask("act", ADA, prone, step={"do": "go", "steps": [{"do": "go", "steps": [stand]}]})["error"]


@pytest.mark.parametrize("threat", THREATS)
def test_every_threats_go_can_be_shown_and_taken(threat):
    copies = [
        {"template": threat, "name": f"It {number}", "side": "Enemy", "initiative_group": "It", "threat_group": "It"}
        for number in (1, 2)
    ]
    fighters = [ADA, copies[0] | {"conditions": ["prone"]}, copies[1]]
    form = ask("form", *fighters, draft=offer("It 1", *fighters))
    if form["step"] is None:
        assert "nothing useful" in form["errors"][0]["message"]
    else:
        assert form["errors"] == []
        assert "entry" in ask("act", *fighters, step=form["step"])


def test_the_simulation_is_not_loaded_at_the_start():
    code = (
        "import sys, pyengine.api; print([each for each in sys.modules if 'simulation' in each or 'line_up' in each])"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "[]\n"


JUNK = (None, 7, -1, 1.5, True, "x", "", [], [7], {}, {"x": {}}, 10**9)


def damaged(data, path=()):
    """The request with each value in turn, down to a fighter's own keys, replaced by junk."""
    inner = data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ()
    for place, value in inner if len(path) < 4 else ():
        yield from ([((*path, place), junk)] for junk in JUNK)
        yield from damaged(value, (*path, place))


def test_a_damaged_request_gets_a_reply_or_an_error(monkeypatch):
    monkeypatch.setattr("pyengine.views.line_up.batch.BATCH_SECONDS", 0)
    picks = [
        KEPT_ADA,
        WHIPPER | {"melee": "60", "weapon": "club", "without": {"stress": True}},
        {"side": "Enemy", "fighter": THUG, "count": 2},
    ]
    terms = {"meters": "20", "orders": {"Enemy": {"morale": "to-the-last"}}}
    tally = estimate(ADA, THUG, until=2)["tally"]
    requests = [
        ("line-up", [ADA, THUG], {"roster": ROSTER, "draft": {"picks": picks, "open": 1, "foe": 1} | terms}),
        ("wins", [ADA, THUG], {"tally": tally, "until": 3}),
        ("balance", [ADA], {"foe": THUG, "after": [{"fighter": THUG, "count": 1}], "scores": {"1": [0, 0, 1, 2]}}),
        ("distances", [ADA, THUG], {"orders": {"Team": {"holds_pools": True}}, "scores": {"1": [9, 20, 9, 21]}}),
        ("suggestions", [ADA], {"passed": ["whipper"], "scores": {"1 whipper": [9, 20, 9, 21]}}),
        ("form", [ADA, *GANG], {"draft": {"do": "go", "by": "Thug 1", "alone": True, "kept": ["Ada"]}}),
    ]
    for what, fighters, request in requests:
        assert "error" not in ask(what, *fighters, **request)
        assert {"error" in ask(what, *fighters, **edited(request, edit)) for edit in damaged(request)} == {True, False}
