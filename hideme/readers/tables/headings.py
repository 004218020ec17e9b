"""Words that head columns, in the languages that we know. Unknown ones fall to the data's shape."""

import re
from itertools import pairwise
from typing import Literal

from hideme.people.names import fold

Role = Literal[
    "source", "target", "person", "friend", "group", "id", "contact",
    "weight", "trait", "text", "other",
]  # fmt: skip
PEOPLE = {"source", "target", "person", "friend"}
FACTS = {"weight", "trait", "text", "other"}
NOT_PEOPLE = {*FACTS, "group", "contact"}

EXACT = ("source (exact names)", "target (exact names)")
"""Under these headings every cell is a name as it stands: nothing is merged or dropped."""

_WORDS: dict[Role, str] = {
    "contact": (
        "connected surname firstname lastname given phone mobile telephone boosts nachname vorname"
    ),
    "group": (
        "group groups circle circles club team community gruppe gruppen kreis verein groupe groupes"
        " cercle équipe grupo grupos círculo equipo gruppo gruppi groep grupa grupp gruppa ryhmä"
        " grup skupina группа グループ 组 群组 小组 그룹 مجموعة קבוצה"
    ),
    "source": "source src from sender von quelle origen origem fuente caller asker",
    "target": "target dst dest destination to recipient receiver nach ziel destino cible helper",
    "friend": (
        "friend friends knows know contact contacts connection connections alter neighbour neighbor"
        " neighbours neighbors follows kennt freund freunde kontakt ami amis connaît connait amigo"
        " amigos conoce conhece amico amici conosce vriend vrienden kent vän vänner känner zna"
        " znajomy znajomi друг друзья знает 友達 友人 朋友 好友 친구"
    ),
    "id": "id email e-mail mail address username handle",
    "person": (
        "name names person people node vertex user member members ego who author student nom"
        " personne membre nombre persona miembro nome pessoa naam persoon namn navn nimi imię osoba"
        " mitglied mitglieder имя 名前 氏名 姓名 名字 이름 الاسم שם"
    ),
    "weight": (
        "weight weights strength tie ties count freq frequency value calls interactions gewicht"
        " stärke poids peso вес"
    ),
    "trait": (
        "age gender sex class grade score rating role status type degree year level rank size"
        " department city country color colour posts"
    ),
    "text": (
        "message messages msg text body content subject note notes comment comments tweet"
        " nachricht inhalt mensaje mensagem messaggio bericht texte texto сообщение текст"
    ),
    "other": "date time timestamp since no nr index label",
}
TOTAL = re.compile(r"(total|sum|count|summe|gesamt)\b", re.IGNORECASE)
_ROLES = {word: role for role, words in _WORDS.items() for word in words.split()}
_RANK = list(_WORDS)
_CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z])")


def words(heading: str) -> list[str]:
    spaced = re.sub(r"\b(first|last)[ _]name", r"\1name", fold(_CAMEL_CASE.sub(" ", heading)))
    return re.findall(r"[^\W\d_]+", spaced)


def role(heading: str) -> Role | None:
    """What a heading says that its column holds. `Class of friend` holds classes."""
    said = words(heading)
    noun = next(
        (a for a, b in pairwise(said) if b in ("of", "in", "at", "per")), "".join(said[-1:])
    )
    if len(said) <= 4 and _ROLES.get(noun) in ("weight", "trait", "text"):
        return _ROLES[noun]
    roles = [_ROLES[word] for word in said if word in _ROLES]
    return min(roles, key=_RANK.index, default=None)


def is_heading(cell: str) -> bool:
    """Whether a cell is made of such words alone, as `Person A` is and `Tom Friend` is not."""
    long = [word for word in words(cell) if len(word) > 1 or word in _ROLES]
    return bool(long) and all(word in _ROLES for word in long)


def stem(heading: str) -> str:
    """`Friend 1` and `Friend 2` have one stem."""
    return re.sub(r"[\W_]*(\d+|(?<=[\W_])[a-z]$)", "", fold(heading))
