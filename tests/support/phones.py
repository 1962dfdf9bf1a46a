"""Several phones, each with a store of its own, that exchange real links."""

from functools import partial

from companion.exchange.backup_format import CATALOGUES
from companion.exchange.backup_writer import backup_with_players
from companion.exchange.links import link_to, unpacked
from companion.model.game_parts import GamePatch
from companion.model.values import now
from companion.play import drafts, edits
from companion.play.disagreements import disagreements, picked
from companion.store import HOUSE_RULES, Store
from scoring import Side, customise, standings
from tests.support.samples import archive_of, backup_of, restore


def link_of(store, *records, **chosen):
    """Of these games as they are now."""
    return link_to(
        "", backup_with_players(store, [store.game(record.id) for record in records], **chosen)
    )


def link_of_versions(store, *records):
    """Of these games as they are given, which may be older than the store's."""
    return link_to("", backup_with_players(store, records))


def evening_link(store, record):
    """Of the whole evening that this game is in, as its page sends it."""
    archive = archive_of(store)
    evening = archive.evening_at(record.id)
    ids = archive.ids_of(evening)
    rules = [rule.id for rule in store.get(HOUSE_RULES).held]
    return link_of(store, *archive.evenings[evening], rules=rules, evenings=ids, nights=ids)


def open_link(store, link):
    return restore(store, unpacked(link))


def phones_with(record, first, folder, count):
    """`first`, and others that have been sent its game."""
    others = [Store(folder / f"phone {number}") for number in range(1, count)]
    for store in others:
        open_link(store, evening_link(first, record))
    return [first, *others]


def exchange(record, *stores):
    links = [evening_link(store, record) for store in stores]
    for store in stores:
        for link in links:
            open_link(store, link)


def documents_in(store, afresh=True):
    """All that phones must come to agree on."""
    fresh = Store(store.folder) if afresh else store
    found = {game_id: fresh.game_document(game_id) for game_id in fresh.game_ids()}
    for data_file in CATALOGUES:
        for listed in data_file.lists:
            catalogue = fresh.get(data_file)
            ids = listed.items(catalogue).keys() | listed.tags(catalogue).keys()
            for item_id, document in listed.documents(catalogue, ids).items():
                found[listed.name, item_id] = document
    assert not fresh.notices
    return found


def with_side(record, side, total, hand_id=None):
    """With a bare total typed for one side, and not saved."""

    def typed(hand):
        sides = list(hand.sides)
        sides[side] = Side(mode="total", total=total)
        return hand.model_copy(update={"sides": tuple(sides)})

    return drafts.edit_hand(record, hand_id or record.open_hand, typed)


def corrected(record, hand_id, side, total):
    return edits.save_hand(with_side(record, side, total, hand_id), hand_id, now())


def with_patch(record, **facts):
    return edits.apply_patch(record, GamePatch(**facts), now())


def with_options(record, **options):
    terms = record.facts.terms.model_copy(update={"rules": customise(record.rules, **options)})
    return with_patch(record, terms=terms)


def change(store, record, edit, *values, **named):
    return store.change_game(record.id, lambda latest: edit(latest, *values, **named))


def gains(record):
    return [list(hand.gains) for hand in standings(record.game).hands]


def pick(store, record, is_right):
    """Settles the game's first disagreement on the version for which this is true."""
    about = disagreements(store.game(record.id))[0]
    (values,) = (choice.values for choice in about.choices if is_right(choice.record))
    return store.change_game(
        record.id, partial(picked, subject=about.subject, values=values, when=now())
    )


def received(phone, store, *records):
    """The phone, on the preview of these games as that store has them now."""
    phone.visit(link_of(store, *records)[1:])
    return phone


def swap(*stores):
    """Each restores every one's backup."""
    copies = [backup_of(store) for store in stores]
    for store in stores:
        for copy in copies:
            restore(store, copy)
