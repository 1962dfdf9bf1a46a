"""Adds a past game from its date, names and final totals."""

from dataclasses import dataclass
from datetime import date
from functools import partial

import flet as ft

from companion.exchange.past_games import typed_game_id, typed_game_time
from companion.history.result import verdict
from companion.model.evenings import evening_on
from companion.model.records import GameRecord
from companion.model.values import now
from companion.store import HOUSE_RULES, ROSTER
from companion.ui.screens.new_game.fields import (
    date_field,
    doubt_dialog,
    player_fields,
    rules_or_refusal,
    total_fields,
)
from companion.ui.screens.new_game.form import GameForm
from companion.ui.shell.session import Session
from companion.ui.widgets.basics import heading, text
from companion.ui.widgets.buttons import button, choices
from companion.ui.widgets.frame import component, frame
from companion.ui.widgets.rules_picker import RulesPicker, last_choice
from companion.words.phrases import problem_text
from scoring import EndReason, Game, GameEnding, Points, Rules, parse_number, result_under
from scoring.tournament import slip_doubts


@dataclass
class _PastGameForm(GameForm):
    winner: int | None = None  # if not the leader

    def read_total(self, rules: Rules | None, typed: str) -> Points:
        return parse_number(typed)


@component
def AddPastGame(session: Session) -> ft.Control:
    w, store = session.words, session.store
    form = session.state(_PastGameForm, lambda: _PastGameForm(last_choice(session)))
    form.choice.refresh(store.get(HOUSE_RULES))

    async def check_and_add() -> None:
        finished, day = form.finish(w, store.get(ROSTER)), form.read_day(w)
        if not (finished and day):
            session.say(next(iter(form.errors.values())))
            return
        game, names = finished
        add = partial(_add, session, form, day, names, game)
        doubts = slip_doubts(game.rules, [int(total) for total in game.start])
        if not doubts:
            await add()
            return
        said = [problem_text(w, doubt) for doubt in doubts]
        session.show(lambda: doubt_dialog(session, [*map(text, said)], w("review.anyway"), add))

    rules, refusal = rules_or_refusal(session, form)
    body = [RulesPicker(session, form.choice, form.errors.clear), refusal]
    if rules:
        winners: dict[int | None, str] = {
            None: w("past.leader"),
            **dict(enumerate(form.team_names(w))),
        }
        body += [
            date_field(session, form),
            *player_fields(session, form),
            heading(w("past.totals")),
            *total_fields(session, form, "past.total"),
            heading(w("past.winner")),
            choices(winners, form.winner, partial(setattr, form, "winner"), about=w("past.winner")),
        ]
    return frame(
        session,
        w("past.add"),
        body,
        footer=button(w("past.add_it"), check_and_add, main=True) if rules else None,
    )


async def _add(
    session: Session, form: _PastGameForm, day: date, names: tuple[str, ...], game: Game
) -> None:
    w, store = session.words, session.store
    totals = game.start or (0,) * len(game.rules.table.teams)
    ending = result_under(game.rules, totals)
    if form.winner is not None and form.winner < len(totals):
        ending = GameEnding(reason=EndReason.RESULT, winner=form.winner)
    roster, house = store.update(ROSTER, lambda known: known.seating(names)), form.choice.house
    when = typed_game_time(store, day, now())
    record = GameRecord(
        id=typed_game_id(store, day, names, game),
        evening=evening_on(day),
        created=when,
        updated=when,
        seats=tuple(map(roster.seat, names)),
        rules_name=form.choice.name,
        house_rule=house.id if house else None,
        game=game.model_copy(update={"start": totals, "ending": ending}),
    )
    store.put_game(record)
    # The same people and date are likely to be on the notebook's next line.
    form.starts, form.winner = [""] * len(form.starts), None
    session.say(w("past.added", result=verdict(w, record, session.side_names(record))))
    await store.flush()  # last, so that a slow or failed copy invites no second tap
