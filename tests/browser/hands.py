"""Hands as they are tapped in, from the scoreboard to saved."""


def first_side_by_cards(phone):
    phone.keys("3 9 K x6 JK 9 Q 5 x3")
    phone.tap("In hand")
    phone.keys("4 Q")
    phone.tap("Closed")


def second_side_by_cards(phone):
    phone.tap("Next side")
    phone.keys("+2 8 K A x3 4 7")
    phone.tap("In hand")
    phone.keys("JK 7 10 3 6")
    phone.tap("Pot taken")


def by_cards(phone):
    """The reference hand: 42 cards, worth 575 and 190."""
    phone.tap("Let Meldbook count.…")
    first_side_by_cards(phone)
    second_side_by_cards(phone)
    phone.save()


def on_the_pad(phone, first, second):
    """Each side is its burrachi and its net points. The first closed, and both took their pot."""
    phone.tap("Score hand…")
    for name, fact, (kinds, points) in (("A", "Closed", first), ("B", "Pot, Yes", second)):
        phone.tap(*(f"One more: Side {name}: {kind} burraco" for kind in kinds.split()))
        phone.tap(f"Side {name}: {fact}")
        phone.digits(str(points))
    phone.save()


def by_totals(phone):
    phone.score_totals({"Side A": 575, "Side B": 190})
