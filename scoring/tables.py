"""Who plays with whom. Seats are numbered in the order of play, so partners alternate."""

from enum import StrEnum, auto

Seats = tuple[int, ...]
MOST_PLAYERS = 8


class Table(StrEnum):
    TWO = auto()
    THREE = auto()  # each alone
    CUTTHROAT = auto()  # three; each hand may set one against the other two
    PAIRS = auto()
    TWO_TEAMS = auto()
    THREE_PAIRS = auto()
    FOUR_PAIRS = auto()
    TWO_FOURS = auto()
    # Each alone.
    FOUR = auto()
    FIVE = auto()
    SIX = auto()
    SEVEN = auto()
    EIGHT = auto()
    # Two teams, when one player is away.
    THREE_AND_TWO = auto()
    FOUR_AND_THREE = auto()

    @property
    def teams(self) -> tuple[Seats, ...]:
        """The seats that share a running total."""
        return _TEAMS[self]

    @property
    def players(self) -> int:
        return sum(map(len, self.teams))

    def sides(self, solo: int | None = None) -> tuple[Seats, ...]:
        """The seats that share melds in one hand. A solo player's side comes first."""
        if solo is None:
            return self.teams
        return (solo,), tuple(seat for seat in range(self.players) if seat != solo)

    def team_of(self, seat: int) -> int:
        return seat % len(self.teams)


def _seated(teams: int, size: int = 1) -> tuple[Seats, ...]:
    return tuple(tuple(range(team, teams * size, teams)) for team in range(teams))


_TEAMS = {
    Table.TWO: _seated(2),
    Table.THREE: _seated(3),
    Table.CUTTHROAT: _seated(3),
    Table.PAIRS: _seated(2, 2),
    Table.TWO_TEAMS: _seated(2, 3),
    Table.THREE_PAIRS: _seated(3, 2),
    Table.FOUR_PAIRS: _seated(4, 2),
    Table.TWO_FOURS: _seated(2, 4),
    Table.FOUR: _seated(4),
    Table.FIVE: _seated(5),
    Table.SIX: _seated(6),
    Table.SEVEN: _seated(7),
    Table.EIGHT: _seated(8),
    Table.THREE_AND_TWO: ((0, 2, 4), (1, 3)),
    Table.FOUR_AND_THREE: ((0, 2, 4, 6), (1, 3, 5)),
}
