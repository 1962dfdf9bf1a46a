"""Four phones edit everything at random, and get each other's copies late and twice.

Most edits write a figure that no other edit does, so that each can be followed. One may be missing
at the end only if some phone had it in sight and then replaced it.
"""

import json
import random
import re
from contextlib import suppress
from datetime import timedelta
from functools import partial, reduce
from itertools import permutations

import pytest

from companion.exchange.backup_format import CATALOGUES
from companion.model.documents import Document, merge
from companion.model.entering import Cursor
from companion.model.game_keys import GAME, game_from
from companion.model.game_parts import EveningLink, Seat
from companion.model.house_rules import HouseRule
from companion.model.nights import EarlierScores, TeamName
from companion.model.values import new_id, now
from companion.play import drafts, edits, matches, side_edits
from companion.play.disagreements import all_kept, conflicts, disagreements, picked
from companion.store import (
    EVENINGS,
    HOUSE_RULES,
    ROSTER,
    Store,
    night_changes,
    night_disputes,
    nights,
)
from companion.store.nights import NIGHTS
from scoring import Adjustment, GameEnding
from scoring.tournament import (
    EventError,
    Penalty,
    System,
    late_entry,
    seat_waiting,
    with_lateness,
    with_missed_score,
    with_return,
    without_no_show,
)
from tests.support.making import examples, stored_game, stored_night, totals_hand, with_hand
from tests.support.phones import (
    corrected,
    documents_in,
    evening_link,
    gains,
    open_link,
    with_options,
    with_patch,
    with_side,
)
from tests.support.samples import TABLE, archive_of, backup_of, restore

RUNS, STEPS = examples(9, 400), 70
FIRST_FIGURE = 41_000


class Table:
    def __init__(self, rng, folder):
        self.rng, self.written, self.replaced = rng, set(), set()
        self.last = FIRST_FIGURE
        self.phones = [Store(folder / str(number)) for number in range(4)]
        first, self.rule_id = self.phones[0], new_id()
        self.game = stored_game(first, names=TABLE, hands=[totals_hand(self.figure(), 0)])
        self.night = stored_night(first, pairs=5, plan=(System.DANISH,) * 3, season="Winter")
        rule = HouseRule(id=self.rule_id, name="Ours", preset="burraco-club", changes={})
        first.update(HOUSE_RULES, lambda rules: rules.with_rule(rule))
        self.copies = [partial(restore, content=backup_of(first))]
        for phone in self.phones[1:]:
            self.copies[0](phone)
        self.written &= figures_in(first)

    def figure(self):
        self.last += 5
        self.written.add(self.last)
        return self.last

    def step(self):
        at, chance = self.rng.randrange(4), self.rng.random()
        phone = self.phones[at]
        if chance < 0.04:
            self.phones[at] = Store(phone.folder)
        elif chance < 0.12:
            self.copies.append(partial(restore, content=backup_of(phone)))
        elif chance < 0.2:
            self.copies.append(partial(open_link, link=evening_link(phone, self.game)))
        elif chance < 0.4:
            self.rng.choice(self.copies[-6:] if chance < 0.35 else self.copies)(phone)
        else:
            self.edit(phone)

    def edit(self, phone):
        before, known = figures_in(phone), set(self.written)
        options = self.rng.choice(
            [self.game_edits] * 3 + [self.night_edits] * 2 + [self.other_edits]
        )(phone)
        name = self.rng.choice(list(options))
        with suppress(EventError):
            options[name]()
        after = figures_in(phone)
        self.written = known | (self.written & after)
        self.replaced |= before - after

    def game_edits(self, phone):
        rng, record, figure = self.rng, phone.game(self.game.id), self.figure
        hand_id, side = (
            rng.choice([mark.id for mark in record.marks] or [record.open_hand]),
            rng.randrange(2),
        )
        gone = [mark.id for _, mark in edits.deleted_hands(record)] or [0]
        seats = list(record.seats)
        options = {
            "save": lambda r: with_hand(r, totals_hand(figure(), 0), r.open_hand),
            "type": lambda r: with_side(r, side, figure()),
            "trump": lambda r: drafts.set_trump(r, r.open_hand, rng.choice("SH"), Cursor()),
            "correct the trump": lambda r: edits.save_hand(
                drafts.set_trump(r, hand_id, rng.choice("DC"), Cursor()), hand_id, now()
            ),
            "charge": lambda r: with_charge(r, side, figure()),
            "charge a saved hand": lambda r: with_charge(r, side, figure(), hand_id),
            "untype": lambda r: drafts.undo_step(r, r.open_hand, side),
            "begin a correction": lambda r: with_side(r, side, figure(), hand_id),
            "drop a correction": lambda r: edits.discard_draft(r, hand_id),
            "correct": lambda r: corrected(r, hand_id, side, figure()),
            "delete hand": lambda r: edits.delete_hand(r, hand_id, now()),
            "restore hand": lambda r: edits.restore_hand(r, gone[0], now()),
            "undo": edits.undo,
            "redo": edits.redo,
            "delete game": lambda r: edits.set_deleted(r, not r.deleted),
            "dealer": lambda r: with_patch(r, dealer=rng.randrange(4)),
            "target": lambda r: with_options(r, target=figure()),
            "rules from now": lambda r: with_patch(r, terms=other_rules(r, rng)),
            "start": lambda r: with_patch(r, start=((figure(), 0), 2)),
            "seat": lambda r: with_patch(r, seats=(*seats[:3], Seat(name=str(figure())))),
            "move": lambda r: with_patch(r, seats=tuple(rng.sample(seats, 4))),
            "date": lambda r: with_patch(r, created=r.created - timedelta(1), evening=new_id()),
            "end": lambda r: with_patch(
                r, ending=rng.choice([(), (GameEnding(reason="stopped"),)])
            ),
            "confirm": lambda r: matches.confirmed(r, (figure(), 0)),
            "call": lambda r: matches.with_call(r, None if r.called else now()),
            "split": lambda r: r.model_copy(update={"evening_link": EveningLink(within=r.evening)}),
        }
        if (found := disagreements(record)) and rng.random() < 0.6:
            about = rng.choice(found)
            options = {
                "pick": lambda r: picked(r, about.subject, rng.choice(about.choices).values, now()),
                "keep all": lambda r: all_kept(r, about.subject, now()),
            }
        return {name: partial(phone.change_game, record.id, edit) for name, edit in options.items()}

    def night_edits(self, phone):
        rng, night, figure = self.rng, phone.get(NIGHTS).get(self.night.id), self.figure
        event, number = night.event, len(night.event.rounds)
        change = partial(nights.change_night, phone, night.id)
        if night.deleted:  # its page offers nothing else
            return {"delete night": partial(nights.set_deleted, phone, night, rng.random() < 0.2)}
        if not number:
            return {"seat a round": partial(nights.seat_round, phone, night.id, 1)}
        if not event.rounds[-1].matches:
            return {"unseat": partial(nights.unseat_round, phone, night)}
        if rng.random() < 0.6 and (settling := self.night_questions(phone, night)):
            return settling
        match = rng.choice(event.rounds[-1].matches)

        def finish_round():
            for each in nights.scored(phone, night).rounds[-1].matches:
                if not each.is_in:
                    nights.put_slip(phone, night, number, each, (figure(), 0))
            nights.seat_round(phone, night.id, number + 1)

        def enter_late(latest):
            entries = (*latest.entries, (Seat(name=str(figure())), Seat(name="Late")))
            joined = with_missed_score(seat_waiting(late_entry(event)), len(entries), 6, figure())
            return latest.model_copy(update={"entries": entries, "event": joined})

        one, other = rng.sample(range(1, event.entrants + 1), 2)
        rearrange = partial(night_changes.rearrange, phone, night.id)

        def with_event(edit, *values):
            rearrange(lambda n: n.model_copy(update={"event": edit(n.event, one, *values)}))

        def remove(scored, begun):
            return without_no_show(scored, one, begun)

        def substitute(latest):
            seat = rng.choice([None, Seat(name=str(figure()))])
            return night_changes.with_substitute(latest, one, 0, rng.randint(1, 3), seat)

        def name_a_team(latest):
            names = (TeamName(team=rng.randint(1, 2), name=str(figure())),)
            return latest.model_copy(update={"team_names": names})

        def season(**setting):
            nights.change_season(phone, night, **setting)

        return {
            "slip": lambda: nights.put_slip(phone, night, number, match, (figure(), 0)),
            "walkover": lambda: nights.put_walkover(
                phone, night, number, match, (rng.randrange(2),)
            ),
            "clear slip": lambda: nights.clear_slip(phone, night, number, match),
            "seat a round": finish_round,
            "unseat": lambda: nights.unseat_round(phone, night),
            "late entry": lambda: change(enter_late),
            "on leave": lambda: nights.put_walkover(
                phone, night, number, match, (0,), match.sides[0]
            ),
            "no-show": lambda: rearrange(
                lambda n: night_changes.with_scored_event(phone, n, remove)
            ),
            "return": lambda: with_event(with_return),
            "late score": lambda: with_event(with_missed_score, 0, figure()),
            "lateness": lambda: with_event(with_lateness, number, rng.choice([None, False, True])),
            "substitute": lambda: rearrange(substitute),
            "swap": lambda: rearrange(lambda n: night_changes.with_swap(phone, n, one, other)),
            "move": lambda: rearrange(lambda n: night_changes.with_tables_swapped(n, one, other)),
            "fixed table": lambda: rearrange(
                lambda n: night_changes.with_own_table(phone, n, one, rng.choice([None, 1, 2]))
            ),
            "team's name": lambda: change(name_a_team),
            "penalty": lambda: change(
                lambda n: n.with_event(
                    penalties=(*event.penalties, Penalty(entrant=1, match_points=figure()))
                )
            ),
            "lift a penalty": lambda: change(lambda n: n.with_event(penalties=event.penalties[1:])),
            "withdraw": lambda: change(lambda n: n.with_event(withdrawn=rng.choice([(), (5,)]))),
            "plan": lambda: change(
                lambda n: n.with_event(plan=(System.DANISH,) * rng.randint(number, 3))
            ),
            "clock": lambda: change(lambda n: n.with_clock(now(), rng.random() < 0.5)),
            "night's title": lambda: change(
                lambda n: n.model_copy(update={"title": str(figure())})
            ),
            "delete night": partial(nights.set_deleted, phone, night, True),
            "best nights": lambda: season(best=rng.randrange(4)),
            "earlier nights": lambda: season(
                earlier=(EarlierScores(seat=Seat(), scores=(figure(),)),)
            ),
        }

    def night_questions(self, phone, night):
        options = {}
        for game in night_disputes.uncounted_games(phone, night):
            options["count a game"] = partial(night_disputes.count_game, phone, night.id, game)
        for walkover in night_disputes.uncounted_walkovers(phone.get(NIGHTS), night):
            for answer in (night_disputes.count_walkover, night_disputes.drop_walkover):
                options[answer.__name__] = partial(answer, phone, night.id, *walkover)
        return options

    def other_edits(self, phone):
        rng, figure = self.rng, self.figure
        one, other = (seat.player for seat in rng.sample(self.game.seats, 2))
        (rule,) = phone.get(HOUSE_RULES).held

        def with_rule(**fields):
            phone.update(HOUSE_RULES, lambda rules: rules.with_rule(rule.model_copy(update=fields)))

        def describe(**texts):
            phone.update(EVENINGS, lambda known: known.edited(self.game.evening, **texts))

        options = {
            "rename": lambda: phone.update(ROSTER, lambda r: r.renamed(one, f"{figure()}")),
            "merge players": lambda: phone.update(ROSTER, lambda r: r.merged(one, other)),
            "separate": lambda: phone.update(ROSTER, lambda r: r.separated(one)),
            "own the phone": lambda: phone.update(ROSTER, lambda r: r.with_owner(phone.phone, one)),
            "rule's name": lambda: with_rule(name=str(figure())),
            "rule's option": lambda: with_rule(changes=rule.changes | {"target": figure()}),
            "delete rule": lambda: with_rule(deleted=not rule.deleted),
            "title": lambda: describe(title=rng.choice(["", str(figure())])),
            "note": lambda: describe(note=str(figure())),
        }
        for data_file, listed, item_id, key in disputed_in(phone):
            if versions := listed.versions(phone.get(data_file), item_id, key):
                pick = partial(
                    listed.picked, item_id=item_id, key=key, chosen=rng.choice(versions)[1]
                )
                options["pick in a list"] = partial(phone.update, data_file, pick)
        return options


def other_rules(record, rng):
    terms = with_options(record, clean_bonus=rng.choice([250, 300])).facts.terms
    return edits.rules_from_now(record, terms)


def disputed_in(phone):
    for data_file in CATALOGUES:
        for listed in data_file.lists:
            for item_id, tags in listed.tags(phone.get(data_file)).items():
                yield from ((data_file, listed, item_id, key) for key in tags.disputed)


def with_charge(record, side, points, hand_id=None):
    charge = partial(side_edits.add_adjustment, adjustment=Adjustment(points=points))
    return drafts.edit_side(record, hand_id or record.open_hand, Cursor(side=side), charge)


def figures_in(phone):
    documents = documents_in(phone, afresh=False).values()
    # A game's `rules` only repeat its target, among those that it had earlier.
    text = json.dumps([v for each in documents for k, v in each.versions.items() if k != "rules"])
    return set(map(int, re.findall(r'(?<=[ "\[])4\d{4}(?=[",\]}])', text)))


def shown_on(phone):
    """As a fresh start shows it, without what is each phone's own."""
    fresh = Store(phone.folder)
    games = {game_id: GAME.values(fresh.game(game_id)) for game_id in fresh.game_ids()}
    lists = [
        listed.items(fresh.get(data_file)) for data_file in CATALOGUES for listed in data_file.lists
    ]
    archive = archive_of(fresh)
    return games, lists, archive.evenings, {id_: p.id for id_, p in archive.people.items()}


def but_drafts(document):
    return {key: each for key, each in document.versions.items() if not key.startswith("draft/")}


def played(seed, folder):
    table = Table(random.Random(seed), folder)
    for _ in range(STEPS):
        table.step()
    return table


@pytest.mark.parametrize("seed", range(RUNS))
def test_all_end_equal_in_every_order_with_nothing_lost_and_nothing_twice(seed, tmp_path):
    table = played(seed, tmp_path)
    held = [documents_in(phone) for phone in table.phones]
    copies = [backup_of(phone) for phone in table.phones]
    for phone in table.phones:
        for copy in table.rng.sample(copies * 2, 8):
            restore(phone, copy)
        table.rng.choice(table.copies)(phone)
    # A phone may have moved its half-entered side on from a hand that another deleted.
    for copy in [backup_of(phone) for phone in table.phones]:
        for phone in table.phones:
            restore(phone, copy)
    first, *others = table.phones
    end = documents_in(first)
    for name in end:
        orders = permutations(documents.get(name, Document()) for documents in held)
        merged, *in_other_orders = (reduce(merge, order) for order in orders)
        assert all(each == merged for each in in_other_orders)
        assert but_drafts(end[name]) == but_drafts(merged)
        assert merge(end[name], merged) == end[name]
    for phone in others:
        assert documents_in(phone) == end
        assert shown_on(phone) == shown_on(first)

    assert table.written - table.replaced <= figures_in(first)
    record = first.game(table.game.id)
    assert record.game == game_from(record.id, end[record.id]).game
    if not conflicts(record):
        named = [seat.name for seat in record.seats if seat.name]
        assert len(named) == len(set(named))
        counted = [points for hand in gains(record) for points in hand if points]
        assert len(counted) == len(set(counted))
    penalties = first.get(NIGHTS).get(table.night.id).event.penalties
    assert len(penalties) == len(set(penalties))
    for phone in table.phones:  # whatever was merged, undo still runs to its end
        while phone.game(record.id).undo:
            phone.change_game(record.id, edits.undo)


@pytest.mark.parametrize("seed", range(RUNS))
def test_a_phone_by_itself_is_never_asked_which_is_right(seed, tmp_path):
    table = Table(random.Random(seed), tmp_path)
    phone = table.phones[0]
    for _ in range(STEPS):
        table.edit(phone)
        assert not disagreements(phone.game(table.game.id))
        assert not night_disputes.is_disputed(phone, phone.get(NIGHTS).get(table.night.id))
