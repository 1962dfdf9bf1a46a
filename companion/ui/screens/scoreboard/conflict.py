"""What phones entered differently in a game: every version, with whose it is, for one tap each."""

from collections.abc import Iterator, Sequence
from functools import partial

import flet as ft

from companion.history.result import outcome_text
from companion.model.records import GameRecord
from companion.model.roster import Roster
from companion.model.values import now
from companion.play import edits
from companion.play.disagreements import (
    Disagreement,
    all_kept,
    disagreements,
    picked,
    separate_hands,
)
from companion.store import Change
from companion.store.imported_alike import imported_alike
from companion.ui.screens.scoreboard.hand_lines import hand_scores
from companion.ui.shell.session import Session
from companion.ui.widgets.basics import heading, note, text
from companion.ui.widgets.buttons import UNDO_OR_REDO, tile
from companion.ui.widgets.versions import author_and_time
from companion.words import Words
from companion.words.options import option_name, value_text
from companion.words.phrases import labelled, rules_title, seat_names, trump_text
from scoring import LENGTH_OPTIONS, Game, HandResult, Rules, options, standings


def conflict_choices(session: Session, record: GameRecord) -> Iterator[ft.Control]:
    """Those that decide the score first."""
    w, found = session.words.of(record.rules), disagreements(record)
    if found and not found[0].is_harmless:
        yield text(w("conflict.detail"))
    for about in found:
        yield heading(w("conflict.title", what=_what(session, w, record, about)))
        alike = [record.id]
        if not session.is_confined:
            alike += imported_alike(session.store, record, about.subject)
        if len(alike) > 1:
            yield note(w("conflict.all_imported", n=len(alike)))
        for tag, values, version in about.choices:
            pick = partial(picked, subject=about.subject, values=values, when=now())
            details = [
                author_and_time(session, tag),
                "" if about.is_harmless else _totals(session, w, version),
            ]
            yield tile(
                _version(session, w, version, about),
                "\n".join(filter(None, details)),
                partial(_settle, session, alike, pick),
                place=UNDO_OR_REDO,
            )
        if separate_hands(about):
            yield _keep_all(session, w, record, about)


async def _settle(session: Session, game_ids: list[str], pick: Change) -> None:
    for game_id in reversed(game_ids):  # the question stays on show until all are done
        await session.commit(game_id, pick)


def _what(session: Session, w: Words, record: GameRecord, about: Disagreement) -> str:
    if about.topic == "hand":
        return w("hand.title", n=record.number_of(about.numbers[0]))
    if about.topic == "hand_list":
        return w("conflict.from_hand", n=record.number_of(about.numbers[0]))
    if about.topic == "draft":
        return w("conflict.unsaved", n=record.number_of(about.numbers[0]))
    return w("fact_name.ending" if about.topic == "slip" else f"fact_name.{about.topic}")


def _keep_all(session: Session, w: Words, record: GameRecord, about: Disagreement) -> ft.Control:
    kept = all_kept(record, about.subject, now())
    added = standings(kept.game).hands[kept.undo[-1].index]
    totals = _totals(session, w, kept)
    if alike := _alike(w, kept, added):
        totals += f" ({labelled(w, w('hand.title', n=added.number), alike)})"
    keep = partial(all_kept, subject=about.subject, when=now())
    return tile(
        w("conflict.both"), totals, partial(session.commit, record.id, keep), place=UNDO_OR_REDO
    )


def _alike(w: Words, record: GameRecord, hand: HandResult) -> str:
    """A phone that missed a hand has the next one under this number."""
    others = (other for other in standings(record.game).hands if other.number != hand.number)
    return ", ".join(w("conflict.same_as", n=o.number) for o in others if o.gains == hand.gains)


def _totals(session: Session, w: Words, record: GameRecord) -> str:
    totals = zip(session.side_names(record), standings(record.game).totals, strict=True)
    each = "; ".join(labelled(w, name, w.number(total)) for name, total in totals)
    return w("conflict.totals", totals=each)


def _version(session: Session, w: Words, record: GameRecord, about: Disagreement) -> str:
    """What this version says."""
    game, names = record.game, session.side_names(record)
    if about.topic == "hand":
        index = record.index_of(about.numbers[0])
        if index is None:
            return w("history.deleted")
        hand = standings(game).hands[index]
        scores = _gains(w, names, hand)
        if about.is_about_trumps:
            scores = f"{trump_text(w, hand.rules, game.hands[index])}; {scores}"
        alike = _alike(w, record, hand)
        return f"{scores} ({alike})" if alike else scores
    if about.topic == "hand_list":
        hands = standings(game).hands[record.place_of(about.numbers[0]) :]
        lines = (labelled(w, w("hand.title", n=h.number), _gains(w, names, h)) for h in hands)
        return "\n".join(lines) or w("history.deleted")
    if about.topic == "draft" and about.is_about_trumps:
        typed = edits.open_draft(record, about.numbers[0]).hand
        return trump_text(w, record.rules_of(about.numbers[0]), typed) or w("house.none")
    if about.topic == "draft":
        hand_id, *sides = about.numbers
        typed = edits.open_draft(record, hand_id).hand
        return hand_scores(session, record, hand_id, typed, sides)
    length = w("board.to_target", target=game.rules.target)
    if game.rules.fixed_hands:
        length = w("common.hands", n=game.rules.fixed_hands)
    if about.topic == "rules":
        title = rules_title(w, game.rules, record.rules_name)
        return " · ".join([title, length, *_unlike_options(w, game.rules, about)])
    said = {
        # As they were seated: two names may since have been joined.
        "seat": ", ".join(seat_names(w, record, Roster())),
        "length": length,
        "start": _start_text(w, game),
        "dealer": w("board.deals", name=session.seat_names(record)[standings(game).dealer]),
        "created": w.date(record.created),
        **dict.fromkeys(("ending", "slip"), outcome_text(w, record, names)),
    }
    return said[about.topic]


def _gains(w: Words, names: Sequence[str], hand: HandResult) -> str:
    return "; ".join(f"{n} {w.signed(gain)}" for n, gain in zip(names, hand.gains, strict=True))


def _start_text(w: Words, game: Game) -> str:
    said = " · ".join(map(w.number, game.start or [0]))
    if not game.ending:
        said = w("board.began_with", totals=said)
    if game.hands_before:
        said += f" ({w('common.hands', n=game.hands_before)})"
    return said


def _unlike_options(w: Words, rules: Rules, about: Disagreement) -> Iterator[str]:
    """Yields what tells these rules from another version of the same preset."""
    others = [each.record.rules for each in about.choices]
    for name, option in options(rules).items():
        values = [getattr(other, name) for other in others if other.preset == rules.preset]
        if name not in LENGTH_OPTIONS and values.count(values[0]) < len(values):
            yield labelled(w, option_name(w, name), value_text(w, option, getattr(rules, name)))
