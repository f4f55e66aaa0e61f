from tests.random_gm import ask
from tests.rules.fights import ADA, BO, CY

DUEL = {"by": "Ada", "target": "Bo"}


def test_a_held_attacker_gets_the_odds_once_free():
    free, held = {"fighters": [ADA, BO]}, {"fighters": [ADA | {"conditions": ["dazed"]}, BO | {"holding": "Ada"}]}
    odds = ask("odds", held, draft=DUEL)
    assert odds["title"] == "One attack: plain, once no longer held and dazed"
    assert odds["figures"] == ask("odds", free, draft=DUEL)["figures"]
    curve, free_curve = (ask("outlook", fight, draft=DUEL)["curves"][0] for fight in (held, free))
    assert curve == free_curve | {"label": "Ada downs Bo, once no longer held and dazed"}


def test_someone_unconscious_is_the_attacker_only_by_choice_and_has_no_odds():
    fight = {"fighters": [ADA | {"conditions": ["unconscious"]}, BO, CY], "current": "Ada"}
    assert ask("odds", fight, draft={})["draft"]["by"] == "Bo"
    assert ask("odds", fight, draft=DUEL)["refusal"].startswith("Ada is unconscious, so has no attack")


def test_the_tab_names_all_that_the_odds_leave_out():
    said = ask("outlook", {"fighters": [ADA, BO]}, draft=DUEL)["assumptions"].partition("Left out")[2]
    assert all(each in said for each in ("pools", "doses", "lasting damage", "armor", "flawed shell"))
