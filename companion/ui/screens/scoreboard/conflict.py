"""Two phones changed the same thing: each version with its totals, for the player to pick."""

from collections.abc import Iterator
from functools import partial

import flet as ft

from companion.history.result import outcome_text
from companion.model.records import GameRecord
from companion.model.revisions import Facts
from companion.model.values import now
from companion.play.merging import all_kept, conflicts, picked, with_version
from companion.play.typed_slips import slip_held
from companion.ui.shell.session import Session
from companion.ui.widgets.basics import heading, text
from companion.ui.widgets.buttons import UNDO_OR_REDO, tile
from companion.words import Words
from companion.words.phrases import labelled, rules_title
from scoring import standings


def conflict_choice(session: Session, record: GameRecord) -> Iterator[ft.Control]:
    """The first of the game's conflicts, if it has any."""
    w = session.words.of(record.rules)
    for slot, versions in list(conflicts(record).items())[:1]:
        if slot.isdecimal():
            about = w("hand.title", n=record.number_of(int(slot)))
        else:
            about = w(f"fact_name.{slot}")
        is_twice = len(versions) == 1
        yield heading(w("conflict.twice" if is_twice else "conflict.title", what=about))
        yield text(w("conflict.detail"))
        for version in versions:
            other = with_version(record, slot, version)
            pick = partial(
                session.commit, record.id, partial(picked, slot=slot, chosen=version, when=now())
            )
            yield tile(
                w("conflict.once") if is_twice else _told(session, w, other, version),
                _totals(session, w, slip_held(record, other)),
                pick,
                place=UNDO_OR_REDO,
            )
        if sum(bool(version.hand) for version in versions) > 1:
            both = partial(_keep_all, session, record, slot)
            kept = all_kept(record, slot, now())
            totals, hands = _totals(session, w, slip_held(record, kept)), standings(kept.game).hands
            added = hands[kept.undo[-1].index]
            if alike := [hand for hand in hands if hand.gains == added.gains and hand is not added]:
                title = w("hand.title", n=added.number)
                totals += f" ({labelled(w, title, w('conflict.same_as', n=alike[-1].number))})"
            yield tile(w("conflict.both"), totals, both, place=UNDO_OR_REDO)


async def _keep_all(session: Session, record: GameRecord, slot: str) -> None:
    await session.commit(record.id, partial(all_kept, slot=slot, when=now()))
    session.say(session.words("conflict.send_back"))


def _totals(session: Session, w: Words, record: GameRecord) -> str:
    totals = zip(session.side_names(record), standings(record.game).totals, strict=True)
    each = "; ".join(labelled(w, name, w.number(total)) for name, total in totals)
    return w("conflict.totals", totals=each)


def _told(session: Session, w: Words, record: GameRecord, version: Facts) -> str:
    game, names = record.game, session.side_names(record)
    if version.hand:
        mark = version.hand[1]
        this = standings(game).hands[record.place_of(mark.id)]
        scores = "; ".join(
            f"{name} {w.signed(n)}" for name, n in zip(names, this.gains, strict=True)
        )
        # A phone that missed a hand has the next one under this number.
        alike = (h.number for h in standings(game).hands if h.gains == this.gains and h is not this)
        remarks = [f"{mark.saved:%H:%M}", *(w("conflict.same_as", n=number) for number in alike)]
        return f"{scores} ({', '.join(remarks)})"
    length = (
        w("common.hands", n=game.rules.fixed_hands)
        if game.rules.fixed_hands
        else w("board.to_target", target=game.rules.target)
    )
    told = {
        "hand": w("history.deleted"),
        "seats": ", ".join(session.seat_names(record)),
        "terms": f"{rules_title(w, game.rules, record.rules_name)} · {length}",
        "start": w("board.began_with", totals=" · ".join(map(w.number, game.start or [0]))),
        "dealer": w("board.deals", name=session.seat_names(record)[standings(game).dealer]),
        "created": w.date(record.created),
        "ending": outcome_text(w, record, names),
    }
    return told[version.given[0]]
