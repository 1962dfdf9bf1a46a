"""Standings, seating and a season, as a picture, a page to print, text and CSV."""

from functools import partial

import flet as ft

from companion.exchange.earlier_nights import written_earlier
from companion.exchange.listings import listing_csv, listing_page, slips_page
from companion.history.night import Listing, NightView
from companion.history.seasons import nights_of_season, season_listing
from companion.model.groups import Group
from companion.model.nights import MOST_NIGHTS, EarlierScores, Night
from companion.model.seasons import group_of_season, has_private_earlier, season_of
from companion.model.values import now
from companion.store import GROUPS
from companion.store.nights import NIGHTS, change_season
from companion.ui.screens.club.night import ShownRound, listing_of, round_choice
from companion.ui.screens.club.parts import listing_rows, with_night
from companion.ui.screens.club.plan import counter_row
from companion.ui.screens.club.versions import season_versions
from companion.ui.screens.past.club_lists import EarlierNights
from companion.ui.shell.session import Session
from companion.ui.widgets.basics import column, display, heading, note, panel, row, text
from companion.ui.widgets.buttons import button, tile
from companion.ui.widgets.frame import frame
from companion.ui.widgets.picture import PRINT, Picture
from companion.ui.widgets.sharing import is_secure, save_file, text_buttons
from scoring.tournament import VICTORY_POINTS_A_TABLE

_MOST_USUAL_ROUNDS = 6


@with_night
def ShareNight(session: Session, view: NightView) -> ft.Control:
    number = session.state(ShownRound).at(view)
    w = view.w

    async def save_slips(of_round: int) -> None:
        await save_file(session, "meldbook-slips.html", slips_page(view, of_round))

    slips = []
    if number > 0:
        slips.append(button(w("club.slips_of", n=number), partial(save_slips, number), expand=1))
    slips.append(button(w("club.blank_slips"), partial(save_slips, 0), expand=1))
    choice = column([round_choice(session, view), row(slips)])
    return _share_page(session, w("club.share"), listing_of(view, number), choice)


@with_night
def Season(session: Session, view: NightView) -> ft.Control | None:
    w, store = view.w, session.store
    nights = nights_of_season(store, view.night)
    if not nights:
        return None

    def count(best: int) -> None:
        if best < 0:  # one fewer than anyone has played
            best = max((int(row[-1]) - 1 for row in listing.rows), default=0)
        change_season(store, view.night, best=best)

    best = season_of(store.get(NIGHTS), view.night).best
    choice = counter_row(
        w, w("club.best"), best, range(-1, MOST_NIGHTS + 1), count, "" if best else w("club.all")
    )
    listing = season_listing(w, store, nights)
    group = store.get(GROUPS).get(group_of_season(store.get(NIGHTS), nights[0]))
    is_private = group and has_private_earlier(store.get(NIGHTS), nights[0])
    earlier = tile(
        w("club.earlier"),
        w("groups.private" if is_private else "club.earlier_detail"),
        partial(_ask_earlier, session, view, nights[0], group),
    )
    return _share_page(
        session, listing.title, listing, column([*season_versions(session, view), choice, earlier])
    )


def _ask_earlier(session: Session, view: NightView, latest: Night, group: Group | None) -> None:
    w, store = view.w, session.store
    rounds = max(_MOST_USUAL_ROUNDS, len(latest.event.plan))
    most = VICTORY_POINTS_A_TABLE * rounds if view.event.by_victory_points else None
    held = [each.created.date() for each in nights_of_season(store, latest)]
    season = season_of(store.get(NIGHTS), latest)

    def save(earlier: tuple[EarlierScores, ...]) -> None:
        change_season(store, latest, earlier=earlier)

    listed = ((view.known_as(each.seat).name, each.scores) for each in season.earlier)
    typed, label = written_earlier(w, listed), w("club.earlier_rows", unit=view.unit)
    session.show(EarlierNights(session, label, typed, most, held, save, group).dialog)


def _share_page(session: Session, title: str, listing: Listing, choice: ft.Control) -> ft.Control:
    w, picture = session.words, session.state(Picture, lambda: Picture(session))
    name, message = f"meldbook-{now():%Y-%m-%d-%H%M}", listing.text(w)
    sheet = [
        display(listing.title, 20, PRINT.chosen, 1, picture.width),
        note(listing.caption, PRINT.soft, most=1),
        *listing_rows(w, listing, picture.width, PRINT, 14, 1),
    ]

    async def as_page() -> None:
        await save_file(session, f"{name}.html", listing_page(w, listing))

    async def as_csv() -> None:
        await save_file(session, f"{name}.csv", listing_csv(listing, session.uses_decimal_comma))

    body = [
        choice,
        row([button(w("club.to_print"), as_page, expand=1), button("CSV", as_csv, expand=1)]),
        picture.shown("", column(sheet, 4)),
    ]
    if not is_secure(session.page):
        body += [
            heading(w("share.as_text")),
            note(w("share.select")),
            panel(text(message, selectable=True)),
        ]
    save = button(w("share.save_picture"), partial(picture.save, f"{name}.png"), expand=1)
    return frame(
        session, title, body, footer=row([save, *text_buttons(session, message, w("share.copy"))])
    )
