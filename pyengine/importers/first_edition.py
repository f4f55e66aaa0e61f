"""Refusing first-edition characters. They have DUR, Fray and SOM too, but on a different scale."""

import re

from pyengine.errors import InputError

# Each pattern starts with plain letters, which keeps the search quick. COO alone may be a job.
CERTAIN = (
    r"cog\b[\W0-9]{1,60}coo\b",
    r"coo(?<!\wcoo)[\s\":=]{1,20}(?:[1-4][05]|5|int)\b",
    r"init\s{1,20}spd\b",
    r"aptitude\s+maximum\W{1,4}[0-9]",
)
# A second-edition GM might use one of these out of habit.
LIKELY = (
    r"unarmed\s+combat\b",
    r"kinetic\s+weapons[\s:,]{1,40}[0-9]",
    r"beam\s+weapons[\s:,]{1,40}[0-9]",
    r"freerunning\W{1,40}[0-9]",
    r"blades(?: \([a-z ]{1,20}\))?\s{1,40}[0-9]{2}\b",
    r"networking: ",
    r"spd\W{1,4}[1-4]\b(?!/)",
    r"ap(?<!\wap):?\s?[-−–]\s?[0-9]",
)


def refuse_first_edition(text: str) -> None:
    text = text.lower()
    second_edition = "vigor" in text or "threat pool" in text
    if any(re.search(sign, text) for sign in CERTAIN) or (
        not second_edition and sum(bool(re.search(sign, text)) for sign in LIKELY) >= 2
    ):
        raise InputError(
            "is for the first edition of Eclipse Phase, whose figures do not carry over. "
            "Only second-edition characters can be imported."
        )
