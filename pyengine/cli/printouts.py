"""The command's output for people, as lists of lines. `command.printable` makes them safe to print."""

from fractions import Fraction

from pyengine.book.catalogue import GRENADES
from pyengine.book.guns import gun
from pyengine.importers import remarks
from pyengine.importers.draft import HEALTH, key_label
from pyengine.importers.found import Found, Imported
from pyengine.parsing.reading import Json
from pyengine.state.fighter import fighter
from pyengine.wording.phrases import average, counted, gun_name, percent, rounds_left

BAR_WIDTH = 40


def fighter_line(data: Json) -> str:
    state = [f"{data['damage']} of {fighter(data).stats.durability} damage", counted(data["wounds"], "wound")]
    state += data["conditions"] + ([f"holding {data['holding']}"] if data["holding"] else [])
    state += (f"{pool.title()} {points}" for pool, points in data["pools"].items())
    return f"  {data['name']}: {', '.join(state)}"


def resolved(result: Json) -> list[str]:
    text = [f"Warning: {each}" for each in result.get("warnings", ())]
    for number, step in enumerate(result["steps"], 1):
        first, *rest = step["log"] or [""]
        text += [f"{number}. {first}", *rest, ""]
    return [*text, "Fighters", *map(fighter_line, result["fighters"])]


def figures(odds: Json) -> str:
    shown = [name for name in ("hit", "hold", "wound", "down") if name != "hold" or odds[name] != "0"]
    chances = (f"{name} {percent(Fraction(odds[name]))}" for name in shown)
    return ", ".join([*chances, f"average damage {average(Fraction(odds['mean_damage']))}"])


def forecasted(result: Json) -> list[str]:
    text = []
    for odds in result["results"]:
        text.append(f"{odds['target']}: {figures(odds)}")
        likeliest = max((Fraction(chance) for blow, chance in odds["damage"].items() if blow != "0"), default=0)
        for blow, chance in odds["damage"].items() if likeliest else ():
            bar = "" if blow == "0" else "#" * round(Fraction(chance) / likeliest * BAR_WIDTH)
            text.append(f"  {blow:>4} damage {percent(Fraction(chance)):>4} {bar}".rstrip())
    return text


def advised(result: Json) -> list[str]:
    text = []
    for number, each in enumerate(result["options"], 1):
        alive = f", taken alive {percent(Fraction(each['alive']))}" if result["goal"] == "alive" else ""
        text += [
            f"{number}. {each['label']}",
            f"   {figures(each)}{alive}",
            *([f"   Cost: {each['cost']}"] if each["cost"] else []),
        ]
    ways = [f"{each['defense'].title()} is hit {percent(Fraction(each['hit']))}" for each in result["defenses"]]
    return text + (["", f"The defender, safest first: {', '.join(ways)}"] if ways else [])


def attack_line(attack: Json | str) -> str:
    if isinstance(attack, str):
        return attack
    reach = [f"reach {attack['reach']}"] if attack.get("reach") else []
    parts = [attack.get("skill"), attack.get("damage"), *reach, *attack.get("traits", ())]
    return f"{attack.get('name') or attack['id']}: {', '.join(str(part) for part in parts if part)}"


def gun_line(attack: Json | str) -> str:
    made = gun(attack)
    figures = [made.skill, made.damage, "/".join(made.modes).upper()]
    figures += [made.capacity and f"{rounds_left(made)} rounds", made.range and f"range {made.range}"]
    return f"{gun_name(made)}: {', '.join(str(part) for part in (*figures, *made.traits) if part)}"


def found_lines(found: Found) -> list[str]:
    data = found.fighter
    health = [f"{key_label(key)} {data[key]}" for key in HEALTH if key in data]
    armor = [f"{points} {part}" for part, points in data.get("armor", {}).items()]
    skills = {key: data[key] for key in ("initiative", "melee", "fray", "som", "ref") if key in data}
    grenades = [f"{count} {GRENADES[name].name}" for name, count in data.get("grenades", {}).items()]
    mind = {key: data[key] for key in ("stress", "traumas", "stress_value") if data.get(key)}
    rows = [
        [data[key] for key in ("morph", "kind", "size") if key in data]
        + health
        + ([f"armor {' and '.join(armor)}"] if armor else []),
        [
            f"{key_label(key)} {value}"
            for key, value in (skills | data.get("skills", {}) | data.get("pools", {}) | mind).items()
        ],
        *([f"Melee attack, {attack_line(each)}"] for each in (*data.get("wielding", ()), *data.get("weapons", ()))),
        *([f"Ranged attack, {gun_line(each)}"] for each in data.get("ranged", ())),
        [f"Grenades: {', '.join(grenades)}"] if grenades else [],
        [f"Ware: {', '.join(data['ware'])}"] if data.get("ware") else [],
        *([remark] for remark in remarks(found)),
    ]
    return [data.get("name", "(No name)"), *(f"  {', '.join(row)}" for row in rows if row)]


def import_report(imported: Imported) -> list[str]:
    heading = f"{imported.format}: {counted(len(imported.found), 'fighter')}"
    fighters = [line for found in imported.found for line in ("", *found_lines(found))]
    skipped = ["", "Skipped", *(f"  {sentence}" for sentence in imported.skipped)] if imported.skipped else []
    return [heading, *fighters, *skipped]
