"""Setting up a club night: who plays, and in what format."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import flet as ft

from companion.exchange.club_lists import ListQuestions, read_entries
from companion.exchange.questions import TableError
from companion.exchange.remembering import list_reading
from companion.groups.sharing import share
from companion.history.night import event_error_text
from companion.model.night_keys import NIGHT_LIST
from companion.model.nights import MOST_MINUTES
from companion.model.roster import name_key, person_key, search_key
from companion.play.choice import RulesChoice
from companion.play.near_names import near_names
from companion.store import GROUPS, HOUSE_RULES, ROSTER, SETTINGS
from companion.store.nights import NIGHTS
from companion.ui.screens.club.figures import written_bands
from companion.ui.screens.club.form import NightForm
from companion.ui.screens.club.plan import (
    Plan,
    counter_row,
    plan_rows,
    threes_choice,
    tie_break_rows,
)
from companion.ui.screens.past.club_lists import entry_list_parts, file_button
from companion.ui.shell import routes, unsaved
from companion.ui.shell.session import Session
from companion.ui.shell.state import Paging
from companion.ui.widgets.basics import heading, note, wrap
from companion.ui.widgets.buttons import ONWARD, button, chip, choices, field, show_more, tile
from companion.ui.widgets.frame import component, frame
from companion.ui.widgets.group_choice import group_choice
from companion.ui.widgets.rules_picker import RulesPicker, last_choice
from companion.ui.widgets.unsaved_notice import unsaved_notice
from scoring import MATCH_LENGTHS, PRESETS, Table, preset, tables_for
from scoring.tournament import FORMATS, MOST_ENTRANTS, EventError, System, can_seat_three

_NAMES_A_PAGE = 24


def _fresh_form(session: Session) -> NightForm:
    last = next(iter(session.store.get(NIGHTS).newest_first), None)
    if form := unsaved.load_form(session, NightForm):
        form.last = last
        return form
    if not last or last.event.rules.preset not in PRESETS:
        return NightForm(last_choice(session))
    house = session.store.get(HOUSE_RULES).get(last.house_rule or "")
    return NightForm(RulesChoice(last.event.rules.preset, house), last)


@component
def NewNight(session: Session) -> ft.Control:
    w, form = session.words, session.state(NightForm, partial(_fresh_form, session))
    form.choice.refresh(session.store.get(HOUSE_RULES))
    unsaved.keep_form(
        session, NightForm, replace(form, last=None) if form.entries.strip() else None
    )
    discard = partial(_discard, session)
    body: list[ft.Control | None] = [
        unsaved_notice(session, w("unsaved.night") if form.entries.strip() else "", discard),
        RulesPicker(session, form.choice, session.refresh, any_table=False),
    ]
    footer = None
    if form.choice.preset and Table.PAIRS not in tables_for(form.choice.preset):
        body.append(note(w("club.pairs_only")))
    elif form.choice.preset:
        reading = list_reading(session.store, form.answers)
        try:
            entries = read_entries(form.entries, form.size, session.store.get(ROSTER), reading)
        except TableError:
            entries = []  # it is being typed, and is told why only on Start
        lines = form.lines(session.store)
        typed = [name for line in lines.values() for name in line]
        read = [name for names in entries for name in names]
        body += [
            *_entry_list(session, form, reading, entries, len(form.singles(lines))),
            *_near_names(session, form, read or typed),
            _as_last_time(session, form),
            *_known_players(session, form, typed),
            *_settings_of_the_kind(session, form),
            *_format(session, form, form.plan_for(len(entries))),
            *group_choice(session),
        ]
        footer = button(w("club.start"), partial(_start, session, form), main=True, place=ONWARD)
    return frame(session, w("club.new"), body, footer=footer)


def _discard(session: Session) -> None:
    session.forget(NightForm)
    unsaved.keep_form(session, NightForm, None)


async def _start(session: Session, form: NightForm) -> None:
    if session.route != routes.NEW_NIGHT():
        return
    try:
        night = form.start(session.store)
    except TableError as error:
        form.error = session.message = error.text(session.words)
    except EventError as error:
        form.shows_all, session.message = True, event_error_text(session.words, error)
    else:
        if group := session.store.get(GROUPS).get(session.store.get(SETTINGS).group):
            share(session.store, group.id, NIGHT_LIST, [night.id])
        _discard(session)
        session.go(routes.NIGHT(night.id))
        await session.store.flush()


def _entry_list(
    session: Session,
    form: NightForm,
    reading: ListQuestions,
    entries: Sequence[Sequence[str]],
    singles: int,
) -> Iterator[ft.Control | None]:
    w, store = session.words, session.store
    kind = "players" if form.is_individual else "pairs"
    yield heading(w("club.who"))
    kinds = {
        "pairs": w("club.fixed_pairs"),
        "players": w("club.system.individual"),
        "teams": w("club.teams"),
    }
    yield choices(kinds, form.kind, partial(form.set_kind, store))
    if form.kind == "teams":
        yield note(w("club.teams_hint"))
    yield field(
        w(f"club.list_of_{kind}"),
        form.entries,
        partial(setattr, form, "entries"),
        form.error,
        partial(setattr, form, "error", ""),
        multiline=True,
        min_lines=3,
        max_lines=12,
        autocorrect=False,
        # No capitals are added either: “Carla E Dino” would be read as one player.
    )
    yield note(w(f"club.{kind}_entered", n=len(entries)) if entries else w(f"club.{kind}_hint"))
    yield from entry_list_parts(session, reading, entries, form.answers.__setitem__)
    replace_list = partial(setattr, form, "entries")
    yield file_button(session, form.entries, replace_list, partial(form.add_list, store))
    if singles > 1:
        yield button(w("club.pair_up", n=singles), partial(form.pair_up, store), ft.Icons.GROUP)


def _as_last_time(session: Session, form: NightForm) -> ft.Control | None:
    if not form.last or form.entries.strip():
        return None
    again = partial(form.as_last_time, session.store.get(ROSTER))
    return button(session.words("club.as_last_time"), again, ft.Icons.REPLAY)


def _known_players(
    session: Session, form: NightForm, typed: list[str]
) -> Iterator[ft.Control | None]:
    w, entered = session.words, set(map(name_key, typed))
    known = [player.name for player in session.store.get(ROSTER).active]

    def tick(name: str) -> ft.Control:
        has_come = name_key(name) in entered
        action = partial(form.remove_name if has_come else form.add_name, session.store, name)
        return chip(name, action, has_come, name=w("new.seat", name=name))

    yield wrap(map(tick, known[: session.state(Paging).shown(_NAMES_A_PAGE)]))
    yield show_more(session, w("people.show_more"), len(known), _NAMES_A_PAGE)


def _settings_of_the_kind(session: Session, form: NightForm) -> Iterator[ft.Control]:
    """Tables of three for changing partners, and the bands for teams."""
    w, preset_id = session.words, form.choice.preset
    if form.is_individual and can_seat_three(preset_id):
        yield threes_choice(w, form.tables_of_three, partial(setattr, form, "tables_of_three"))
    if form.kind == "teams" and preset(preset_id).can_be_match:
        yield field(w("club.bands"), form.bands, partial(setattr, form, "bands"), multiline=True)
        yield note(w("club.bands_detail"))
        of_pairs = written_bands(preset(preset_id).victory_bands(max(MATCH_LENGTHS)))
        if not form.bands.strip():
            yield button(w("club.bands_of_pairs"), partial(setattr, form, "bands", of_pairs))


def _near_names(session: Session, form: NightForm, names: list[str]) -> Iterator[ft.Control]:
    w = session.words
    for name, other in near_names(names, session.store.get(ROSTER)):
        said = w("club.nearly", name=name, other=other)
        if other in names:
            yield note(said)
        elif search_key(person_key(name)) != search_key(person_key(other)):  # asked about above
            respell = partial(form.respell, session.store, name, other)
            yield tile(w("club.use_name", name=other), said, respell)


def _format(session: Session, form: NightForm, plan: Plan) -> Iterator[ft.Control | None]:
    """`plan` is the one that the night would start with, as the entries stand."""
    w = session.words

    def setter(name: str) -> partial[None]:
        return partial(setattr, form, name)

    yield heading(w("club.format"))
    for usual in FORMATS:
        title = w("club.usual", rounds=len(usual.plan), hands=usual.hands, minutes=usual.minutes)
        systems = Counter(plan if form.has(usual) else usual.plan)
        counts = [f"{rounds} {w(f'club.system.{system}')}" for system, rounds in systems.items()]
        detail = "" if form.is_individual else " + ".join(counts)
        yield tile(title, detail, partial(form.pick, usual), selected=form.has(usual))
    yield wrap(
        [chip(w("club.by_lot"), partial(setattr, form, "by_lot", not form.by_lot), form.by_lot)]
    )
    if not form.shows_all and any(map(form.has, FORMATS)):
        yield button(w("club.more"), partial(setattr, form, "shows_all", True), ft.Icons.TUNE)
        return
    form.shows_all = True
    if form.is_individual:  # the systems wait in the form, in case it goes back to pairs
        yield from plan_rows(session, form.plan, 0, setter("plan"), choose=False)
    else:
        yield from plan_rows(session, plan, 0, form.choose_plan, choose=True)
    lengths = range(min(MATCH_LENGTHS), max(MATCH_LENGTHS) + 1)
    yield counter_row(w, w("club.hands"), form.hands, lengths, setter("hands"))
    yield counter_row(
        w, w("club.minutes"), form.minutes, range(5, MOST_MINUTES + 1, 5), setter("minutes")
    )
    if System.MITCHELL in form.plan and not form.is_individual:
        yield counter_row(
            w, w("club.step"), form.step, range(1, MOST_ENTRANTS // 2), form.choose_step
        )
    yield from tie_break_rows(w, form.tie_break, setter("tie_break"))
    yield field(w("evening.title"), form.title, setter("title"))
    yield field(w("club.season"), form.season, setter("season"))
