"""The verdict on what a side has recorded: the conditions, the way to a yes, and the totals."""

from collections.abc import Iterator, Sequence

import flet as ft

from companion.model.records import Cursor, GameRecord
from companion.play import drafts, facts
from companion.ui.screens.referee.asker import Asker
from companion.ui.screens.referee.verdicts import condition_rows, impossible, yes_or_no
from companion.ui.widgets.basics import heading, note, panel, text
from companion.ui.widgets.buttons import button
from companion.ui.widgets.working import figure_row
from companion.words import Words
from companion.words.phrases import card_name, closing_status, meld_name
from scoring import (
    Hand,
    InputError,
    Mode,
    Need,
    Pot,
    Reading,
    Shape,
    Verdict,
    judge_side,
    may_close,
    standings,
    tally,
)
from scoring.referee import Step, way_to_close


def live_answer(asker: Asker) -> Iterator[ft.Control]:
    w, rules, side = asker.words, asker.rules, asker.side
    melds = tally(rules, side).readings
    table = [meld.cards for meld in melds]
    try:
        may_close(rules, table)
    except InputError as error:
        yield impossible(w, error.problems, melds)
        return
    verdict = judge_side(rules, side, has_partner=asker.has_partner)
    status = closing_status(w, verdict)
    yield yes_or_no(w, verdict.may_close, w("referee.your_side", status=status))
    yield panel(*condition_rows(w, verdict.conditions))
    if not verdict.may_close:
        steps = way_to_close(rules, table) if side.mode is Mode.MELDS else ()
        yield heading(w("referee.way"))
        yield panel(*_way(asker, verdict), *(text(_step_text(w, step, melds)) for step in steps))
    if asker.record and asker.hand:
        yield heading(w("referee.should_we"))
        yield panel(*_forecast(asker, asker.record, asker.hand))


def _way(asker: Asker, verdict: Verdict) -> Iterator[ft.Control]:
    w = asker.words
    for condition in verdict.unmet:
        if condition.need in (Need.POT, Need.FOOT):
            yield text(w(f"way.{condition.need}"))
        elif asker.side.mode is not Mode.MELDS:
            yield text(w("way.record_melds"))
        if condition.need is Need.POT:
            yield button(w("way.have_pot"), lambda: _record_pot(asker))


def _record_pot(asker: Asker) -> None:
    def change(record: GameRecord) -> GameRecord:
        cursor = Cursor(side=asker.index)
        return drafts.edit_side(
            record, record.open_hand, cursor, lambda e: facts.set_pot(e, Pot.TAKEN)
        )

    if asker.record:
        asker.session.edit(asker.record.id, change)


def _step_text(w: Words, step: Step, melds: Sequence[Reading]) -> str:
    wild = w(f"way.wild_{step.wild}")
    if step.meld is None:
        if step.need is Need.WILD:
            return w("way.new_wild_meld", n=step.count)
        return f"{w('way.new_meld', n=step.count)} {wild}"
    meld = melds[step.meld]
    sentences = [w("way.merge")] if step.joins else []
    if step.count and meld.shape is Shape.RUN:
        example = w.listed(card_name(w, card) for card in step.cards)
        sentences += [w("way.run", meld=meld_name(w, meld), n=step.count, cards=example), wild]
    elif step.count:
        sentences += [w("way.set", meld=meld_name(w, meld), n=step.count), wild]
    return " ".join(sentences)


def _forecast(asker: Asker, record: GameRecord, hand: Hand) -> Iterator[ft.Control]:
    w, names = asker.words, asker.session.side_names(record)
    # A pot that nobody has recorded is taken to be still on the table, and the answer says so.
    unrecorded = [
        at for at, side in enumerate(hand.sides) if at != asker.index and side.pot is None
    ]
    assumed = unrecorded if asker.rules.has_pot else []
    sides = tuple(
        side.model_copy(
            update={
                "closed": at == asker.index,
                "pot": Pot.NOT_TAKEN if at in assumed else side.pot,
            }
        )
        for at, side in enumerate(hand.sides)
    )
    hands = (*record.game.hands, hand.model_copy(update={"sides": sides}))
    after = standings(record.game.model_copy(update={"hands": hands}))
    yield text(w("forecast.intro"))
    for name, gain, total in zip(names, after.hands[-1].gains, after.totals, strict=True):
        yield figure_row(f"{name} ({w.signed(gain)})", w.number(total))
    if not after.outcome:
        yield text(w("forecast.goes_on"))
    elif after.outcome.winner is None:
        yield text(w("forecast.draw"))
    else:
        yield text(w("forecast.ends", name=names[after.outcome.winner]))
    yield note(" ".join([w("forecast.unseen"), *([w("forecast.pots")] if assumed else [])]))
