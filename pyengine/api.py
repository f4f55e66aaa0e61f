"""The page's way in: one JSON request, one JSON reply, and no reply depends on an earlier request."""

import json
from collections.abc import Callable
from functools import partial, reduce
from math import isfinite
from random import SystemRandom
from typing import get_args

from pyengine.actions import perform, read_step
from pyengine.actions.go import deeds
from pyengine.errors import InputError
from pyengine.parsing.decoding import check_nesting
from pyengine.parsing.reading import Json, any_object, label, list_of, one_of, plain, record, within
from pyengine.play.last_attacks import remembering
from pyengine.replies.fights import Acted, Finished, Menu, Progress, Stopped, Typed
from pyengine.rules.objects import without_objects
from pyengine.runtime.purposes import OF_THE_ACTION
from pyengine.runtime.scene import Scene
from pyengine.runtime.table import Answer, Ask, ChoiceAsk, DiceAsk, Question, Table
from pyengine.state.fight import MOST_FIGHTERS, Fight
from pyengine.state.fighter import fighter
from pyengine.state.rereading import Rereader
from pyengine.views.advice import advice_view
from pyengine.views.again import again_view
from pyengine.views.card import screen_view
from pyengine.views.controls import part
from pyengine.views.incoming_forms import damage_to_take
from pyengine.views.keeping import readable
from pyengine.views.map import landing
from pyengine.views.menus import fight_menu, fighter_menu
from pyengine.views.odds import odds_view, outlook_view
from pyengine.views.question import question_view
from pyengine.views.seating import Seating
from pyengine.views.someone import form_with_someone, informed
from pyengine.views.table import table_view
from pyengine.wording import report
from pyengine.wording.for_the_table import for_the_table
from pyengine.wording.offers import offers, overrulings
from pyengine.wording.refusals import wording_refusals

LARGEST_REQUEST = 20_000_000
FIGHTS = Rereader()


def act(fight: Fight, request: Json) -> Acted:
    """Take a step as far as its answers go. The reply holds either a question or the new fight."""
    given = dict(part(request, "step"))
    if "known" in given:
        fight, faults = informed(fight, given.pop("known"))
        if faults:
            raise faults[0]
    step = read_step(given)
    typed = within("typed", one_of(get_args(Typed)), request.get("typed", "own"))
    said = within("answers", any_object, request.get("answers", {}))
    answers = {at: within("answers", record(Answer), answer) for at, answer in said.items()}

    def asks(ask: Ask) -> bool:
        own_dice = scene[ask.who].sheet.own_dice
        if isinstance(ask, ChoiceAsk) or typed == "none":
            return isinstance(ask, ChoiceAsk)
        if isinstance(ask, DiceAsk) and ask.chore:
            return typed == "all"
        return bool(own_dice) or (typed == "all" and (own_dice is None or ask.key.purpose in OF_THE_ACTION))

    # The system's source has no state that a restart or a memory snapshot could repeat.
    scene = Scene(fight, Table(SystemRandom(), asks, answers))

    def progress() -> Progress:
        return {
            "answers": plain(scene.table.answers),
            "entry": report.report(scene.events, fight.turn),
            "offers": offers(scene.events, scene.fight),
            "overrulings": overrulings(scene.events),
        }

    try:
        perform(scene, step)
    except Question as question:
        return Stopped(**progress(), question=question_view(scene, question.ask, step))
    done = progress()
    if landed := landing(scene.fight, scene.events):
        done["entry"]["landing"] = landed
    if (told := for_the_table(scene.events, fight, scene.fight)) is not None:
        done["entry"]["told"] = told
    idle = scene.fight == fight and not done["entry"]["eventful"] and not done["answers"]
    after = reduce(partial(remembering, fight), deeds(step), scene.fight)
    sequel = damage_to_take(step, scene.events)
    return Finished(**done, idle=idle, fight=plain(after), view=screen_view(after), sequel=sequel)


def menu(fight: Fight, request: Json) -> Menu:
    name = request.get("name")
    if name is None:
        return fight_menu(fight)
    kept = next(readable(fighter, [part(request, "kept")] if request.get("kept") else []), None)
    in_roster = within("in_roster", list_of(label, MOST_FIGHTERS), request.get("in_roster", list(fight.places)))
    return fighter_menu(fight, fight.find(str(name), "name"), kept, in_roster, is_deleted=bool(request.get("deleted")))


def set_up(fight: Fight, request: Json) -> object:
    from pyengine.views.set_up.requests import REQUESTS  # Most starts go straight back to a fight, and never need it.

    return REQUESTS[request["ask"]](fight, request)


def who_wins(fight: Fight, request: Json) -> object:
    from pyengine.views.line_up import requests  # The simulation loads on first use.

    return requests.answer(without_objects(fight), request)


def one_attack(fight: Fight, request: Json) -> object:
    from pyengine.views.one_attack.layout import one_attack_view  # It lists the whole book.
    from pyengine.views.set_up.requests import roster_in

    return one_attack_view(fight, roster_in(request), part(request, "draft"))


def form(fight: Fight, request: Json) -> object:
    draft = part(request, "draft")
    if draft.get("do") != "go":
        return form_with_someone(fight, draft)
    from pyengine.views.line_up.go_form import go_view

    return go_view(fight, draft)


REQUESTS: dict[str, Callable[[Fight, Json], object]] = {
    "view": lambda fight, _: screen_view(fight),
    "table": table_view,
    "menu": menu,
    "form": form,
    "one-attack": one_attack,
    "act": act,
    "seat": lambda fight, request: within("seating", record(Seating), request.get("seating", {})).reply(fight),
    "again": lambda fight, request: again_view(fight, fight.find(str(request.get("name")), "name"), with_odds=True),
    "advice": lambda fight, request: advice_view(fight, part(request, "step"), request.get("goal")),
    "odds": lambda fight, request: odds_view(fight, part(request, "draft")),
    "outlook": lambda fight, request: outlook_view(fight, part(request, "draft")),
    **dict.fromkeys(("wins", "watch", "orders", "line-up", "balance", "distances", "suggestions"), who_wins),
    **dict.fromkeys(("book", "roster", "roster-menu", "set-up", "import", "restore", "upgrade", "link"), set_up),
}


def answer(request: Json) -> object:
    ask = within("ask", one_of(REQUESTS), request.get("ask"))
    return REQUESTS[ask](within("fight", FIGHTS.read, request.get("fight", {})), request | {"ask": ask})


def finite(spelling: str) -> float:
    if not isfinite(number := float(spelling)):
        raise ValueError("a number is not finite")
    return number


def parsed(request: object) -> Json:
    if not isinstance(request, str) or len(request) > LARGEST_REQUEST:
        raise InputError(f"must be text of at most {LARGEST_REQUEST // 1_000_000} MB")
    check_nesting(request)
    try:
        data = json.loads(request, parse_float=finite, parse_constant=finite)
    except ValueError as error:
        raise InputError(f"is not JSON: {error}") from None
    return any_object(data)


def handle(request: str) -> str:
    try:
        with wording_refusals():
            return json.dumps({"reply": answer(within("request", parsed, request))})
    except InputError as error:
        # A roll's error is shown on its own keypad, so it needs no path.
        return json.dumps({"error": error.problem if error.path[:1] == ("dice",) else str(error)})
