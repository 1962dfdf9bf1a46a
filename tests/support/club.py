"""The latest club night, as its organiser sees it."""

from companion.history.night import NightView
from companion.history.seasons import season_listing
from companion.store.nights import NIGHTS
from companion.words import Words
from scoring.tournament import System

DANISH = (System.DANISH,)


def the_night(store):
    return max(store.get(NIGHTS).held, key=lambda night: (not night.deleted, night.created))


def standings(store):
    return NightView.of(Words(), store, the_night(store)).standings().lines(Words())


def season(store):
    """Each player's score in a season of this night alone."""
    return {row[1]: row[2] for row in season_listing(Words(), store, [the_night(store)]).rows}


def saved_file(phone):
    return next(args["src_bytes"] for name, args in reversed(phone.asked) if name == "save_file")


def fill_and_save(phone, answers):
    for label, typed in answers.items():
        phone.fill(label, typed)
    phone.tap("Save")
