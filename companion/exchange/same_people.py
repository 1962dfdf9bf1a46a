"""Names that may be one person's are asked about."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import dropwhile

from companion.exchange.headers import is_a_weekday, is_rules, words_of
from companion.exchange.questions import Questions, Topic
from companion.exchange.sections import mostly
from companion.model.roster import Roster, name_key

_MOST_ASKED_ABOUT = 3


class KnownNames:
    """The players who are here, and those whom a table has named so far."""

    def __init__(self, roster: Roster, questions: Questions, others: Sequence[str] = ()) -> None:
        self._questions = questions
        self._spelt: dict[str, str] = {}
        self._in_full = defaultdict[str, list[str]](list)
        self._shortened = defaultdict[str, list[str]](list)
        for name in (*others, *(name for name, _ in roster.by_any_name())):
            self._add(name)

    def knows(self, name: str) -> bool:
        return name_key(name) in self._spelt

    def spelling(self, name: str, beside: Sequence[str] = ()) -> str:
        """How that person was first written. Those `beside` them in a game are other people."""
        key = name_key(name)
        if key not in self._spelt:
            others = [n for n in self._like(name) if name_key(n) not in map(name_key, beside)]
            same = (other for other in others if self._is_same(name, other, len(others) > 1))
            if first := next(same, ""):
                self._spelt[key] = first
            else:
                self._add(name)
        return self._spelt[key]

    def _like(self, name: str) -> list[str]:
        in_full, shortened = _forms(name)
        alike = [self._in_full.get(form, []) for form in (*in_full, *shortened)]
        alike += [self._shortened.get(form, []) for form in in_full]
        latest = (other for own in alike for other in own[-_MOST_ASKED_ABOUT:])
        return list({name_key(other): other for other in latest}.values())[:_MOST_ASKED_ABOUT]

    def full_names(self, sides: set[tuple[str, ...]]) -> dict[tuple[str, ...], tuple[str, ...]]:
        """Returns the couples that need their surname twice. Where Mary Smith and Sue Brown each
        have no other partner, "John & Mary Smith" and "John & Sue Brown" may be four people."""
        times = Counter(name for side in sides for name in side)
        given_names = Counter(name.partition(" ")[0] for name in times)
        partners = defaultdict[str, list[str]](list)
        for first, partner in sorted(side for side in sides if len(side) == 2):
            given, _, surname = partner.partition(" ")
            is_one_of_a_kind = times[partner] == given_names[given] == 1  # unlike "Marco B."
            if " " not in first and len(surname.strip(".")) > 1 and is_one_of_a_kind:
                partners[first].append(partner)
        found: dict[tuple[str, ...], tuple[str, ...]] = {}
        for first, own in partners.items():
            full = {(first, each): (f"{first} {each.partition(' ')[2]}", each) for each in own}
            couples = [f"{first} ({first} & {partner})" for partner in own]
            known = [name for name, _ in full.values() if self.knows(name)]
            if len(own) < times[first]:
                continue
            if len(own) > 1:
                has_surname = not self._is_same(couples[1], couples[0])
            else:
                has_surname = bool(known) and self._is_same(couples[0], known[0])
            if has_surname:
                found.update(full.items())
        return found

    def ask_about_words_beside(self, names: set[str], begin_a_line: set[str]) -> None:
        """In a line of text, "Last night Ann" may be Ann."""
        most_are_one_word = mostly(" " not in name for name in names)
        for name in sorted(names, key=lambda name: (len(name), name)):
            word, *others = name.split(" ")
            rest = " ".join(dropwhile(str.islower, others)) or " ".join(others)
            shorter = [
                end for end in (rest, name.rpartition(" ")[0]) if end in names or self.knows(end)
            ]
            if rest and (is_a_weekday(word) or is_rules(word)):
                shorter = [rest]
            elif most_are_one_word and name in begin_a_line and len(rest.strip(".")) > 1:
                shorter.append(rest)
            if shorter and not self.knows(name) and self._is_same(name, shorter[0]):
                self._spelt[name_key(name)] = self.spelling(shorter[0])

    def without_remark(self, name: str) -> str:
        """Asks whether "Connie (sub)" or "Connie - paid" is Connie."""
        found = re.fullmatch(r"([^(]+?)(?: ?\(.*\)| [-–—] .+)", name)
        has_remark = found and not self.knows(name) and self._is_same(name, found[1])
        return found[1] if found and has_remark else name

    def _is_same(self, name: str, other: str, has_rivals: bool = False) -> bool:
        """An answer about M. Rossi and Maria Rossi must not hold for Marco Rossi, once he plays."""
        subject = f"{name} ({other})" if has_rivals else name
        return self._questions.ask(Topic.NAMES, subject, written=name, name=other) == "same"

    def _add(self, name: str) -> None:
        in_full, shortened = _forms(name)
        self._spelt[name_key(name)] = name
        for names, forms in ((self._in_full, in_full), (self._shortened, shortened)):
            for form in set(forms):
                names[form].append(name)


def _forms(name: str) -> tuple[list[str], list[str]]:
    """The name without accents, marks, spaces or the order of its words; and with an initial."""
    words = words_of(name) or (name,)
    in_full = [" ".join(sorted(words)), "".join(words)]
    if len(words) != 2 or not all(word.isalpha() and len(word) > 1 for word in words):
        return in_full, []
    first, last = words
    return in_full, [" ".join(sorted(pair)) for pair in ((first[0], last), (first, last[0]))]
