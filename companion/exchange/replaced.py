"""What an arriving copy would replace here, besides games, in words for its preview."""

from collections.abc import Iterable, Iterator

from companion.exchange.backup_merge import is_later
from companion.model.evenings import Evening
from companion.model.house_rules import HouseRule
from companion.model.nights import Night
from companion.store import EVENINGS, HOUSE_RULES, ROSTER, Writer
from companion.store.nights import NIGHTS, merged_night
from companion.words import Words
from companion.words.options import option_name, value_text
from scoring import options


def rules_replaced(
    store: Writer, incoming: Iterable[HouseRule]
) -> list[tuple[HouseRule, HouseRule]]:
    """Each rule here that gives way, with the later edit that plays differently."""
    saved = store.get(HOUSE_RULES)
    return [
        (ours, theirs)
        for theirs in incoming
        if (ours := saved.get(theirs.id))
        and is_later(theirs.updated, ours.updated)
        and ours.rules() != theirs.rules()
    ]


def rule_changes(w: Words, ours: HouseRule, theirs: HouseRule) -> Iterator[str]:
    yield w("receive.rule_replaced", name=ours.name)
    if ours.preset != theirs.preset:
        yield w("house.based_on", rules=w(f"preset.{theirs.preset}.name"))
        return
    both = ours.rules(), theirs.rules()
    w = w.of(both[0])
    for name, option in options(both[0]).items():
        if (values := [getattr(rules, name) for rules in both])[0] != values[1]:
            old, new = (value_text(w, option, value) for value in values)
            if old != new:  # lines that are only hidden or shown read alike
                yield w("receive.option_replaced", option=option_name(w, name), old=old, new=new)


def texts_replaced(w: Words, store: Writer, incoming: Iterable[Evening]) -> Iterator[str]:
    known = store.get(EVENINGS).by_id()
    for there in map(dict, (evening for evening in incoming if evening.id in known)):
        here = dict(known[there["id"]])
        for text in ("title", "note"):
            is_lost = here[text] not in there[text]
            if is_lost and is_later(there[f"{text}_at"], here[f"{text}_at"]):
                yield w("receive.text_replaced", text=here[text])


def night_changes(w: Words, store: Writer, theirs: Night) -> Iterator[str]:
    if not (ours := store.get(NIGHTS).get(theirs.id)) or ours.has_course_of(theirs):
        return
    kept, name_of = merged_night(store, ours, theirs), store.get(ROSTER).name_of
    stays = kept.has_course_of(ours)
    yield w("receive.night_stays" if stays else "receive.night_replaced", date=w.date(ours.created))
    other = theirs if stays else ours
    for penalty in (p for p in other.event.penalties if p not in kept.event.penalties):
        name = " & ".join(map(name_of, other.entries[penalty.entrant - 1]))
        yield w("receive.penalty_left_out" if stays else "receive.penalty_lost", name=name)
