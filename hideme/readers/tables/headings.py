"""Words that head columns, in the languages that we know. Unknown ones fall to the data's shape."""

import re
from typing import Literal

from hideme.names import fold

Role = Literal["source", "target", "person", "friend", "group", "id", "contact", "other"]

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
    "source": "source src from fromnodeid sender von quelle origen origem fuente",
    "target": "target dst dest destination to tonodeid recipient receiver nach ziel destino cible",
    "friend": (
        "friend friends knows know contact contacts connection connections alter neighbour neighbor"
        " neighbours neighbors follows kennt freund freunde kontakt ami amis connaît connait amigo"
        " amigos conoce conhece amico amici conosce vriend vrienden kent vän vänner känner zna"
        " znajomy znajomi друг друзья знает 友達 友人 朋友 好友 친구"
    ),
    "id": "id email e-mail mail address username handle",
    "person": (
        "name names person people node vertex user member members ego who student nom personne"
        " membre nombre persona miembro nome pessoa naam persoon namn navn nimi imię osoba mitglied"
        " mitglieder имя 名前 氏名 姓名 名字 이름 الاسم שם"
    ),
    "other": (
        "weight date time timestamp note notes comment comments type since no nr index value label"
        " count"
    ),
}
_ROLES = {word: role for role, words in _WORDS.items() for word in words.split()}
_RANK = list(_WORDS)


def words(heading: str) -> list[str]:
    spaced = re.sub(r"\b(first|last)[ _]name", r"\1name", fold(heading))
    return re.findall(r"[^\W\d_]+", spaced)


def role(heading: str) -> Role | None:
    """What a heading says that its column holds."""
    roles = [_ROLES[word] for word in words(heading) if word in _ROLES]
    return min(roles, key=_RANK.index, default=None)


def is_heading(cell: str) -> bool:
    """Whether a cell is made of such words alone, as `Person A` is and `Tom Friend` is not."""
    long = [word for word in words(cell) if len(word) > 1 or word in _ROLES]
    return bool(long) and all(word in _ROLES for word in long)


def stem(heading: str) -> str:
    """`Friend 1` and `Friend 2` have one stem."""
    return re.sub(r"[\W_]*(\d+|(?<=[\W_])[a-z])$", "", fold(heading))
