"""Club nights added up into a season."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from companion.history.night import Cell, Listing, NightView
from companion.model.nights import Night
from companion.model.players import Player
from companion.model.seasons import season_nights, season_of
from companion.store import Writer
from companion.store.nights import NIGHTS
from companion.words import Words
from scoring import Points
from scoring.tournament import earned, ranking, season_table


def scores_by_player(view: NightView) -> dict[Player, Points]:
    """Each player's score over the rounds that were theirs. Whoever never came is left out."""
    event, were_there = view.event, list[Player]()
    came = {line.entrant for line in ranking(event) if event.came(line.entrant)}
    in_round, present = {}, {}
    for number, seated in enumerate(event.rounds, 1):
        away = {n for match in seated.matches for n in match.entrants if match.stayed_away(n)}
        absent = {entrant for match in seated.matches for entrant in match.absentees}
        in_round[number], present[number] = set(seated.entrants), set(seated.entrants) - absent
        counted = came & in_round[number]
        were_there += view.players(
            *sorted(counted if event.plain_rests else counted - away), number=number
        )
    by_entry = defaultdict[tuple[Player, int], dict[int, Points]](lambda: defaultdict(int))
    for entrant, number, marks in earned(event):
        for player in view.players(entrant, number=number):
            by_entry[player, number][entrant] += marks.score(event)
    scores: dict[Player, Points] = defaultdict(int)
    for (player, number), own in by_entry.items():
        # One who was in two entries has one score a round: that of the entry which played.
        telling = present.get(number, set()), in_round.get(number, set()), came
        scores[player] += own[max(own, key=lambda n: [n in each for each in telling])]
    return {player: scores[player] for player in were_there}


def nights_of_season(store: Writer, night: Night) -> list[Night]:
    """The nights of this night's season, newest first."""
    return [each for each in season_nights(store.get(NIGHTS), night)[1] if not each.deleted]


def season_listing(w: Words, store: Writer, nights: Sequence[Night]) -> Listing:
    """The season's table. It goes by player, since pairs change from week to week."""
    views = [NightView.of(w, store, night) for night in nights]
    names, scores = dict[str, str](), list[dict[str, Points]]()
    season = season_of(store.get(NIGHTS), nights[0])
    for earlier in season.earlier:
        player = views[0].known_as(earlier.seat)
        names[player.id] = player.name
        while len(scores) < len(earlier.scores):
            scores.append({})
        for night, score in zip(scores, earlier.scores, strict=False):
            if score is not None:
                night[player.id] = night.get(player.id, 0) + score
    scores = list(filter(None, scores))
    finished = [view for view in views if view.has_result]
    for view in finished:
        own = scores_by_player(view)
        scores.append({player.id: score for player, score in own.items()})
        names |= {player.id: player.name for player in own}
    best = season.best
    lines = season_table(scores, best)
    rows: list[tuple[Cell, ...]] = [
        (line.place, names[line.player], line.score, line.nights) for line in lines
    ]
    counted = w("club.best_of", n=best) if best else w("club.all_count")
    if any(a.score == b.score and a.place != b.place for a, b in pairwise(lines)):
        counted += f" · {w('club.level_by_dropped')}"
    header = w("club.place"), w("club.player"), views[0].unit, w("club.nights_played")
    caption = f"{w('club.nights', n=len(scores))} · {counted}"
    if unfinished := len(views) - len(finished):
        caption += f" · {w('club.left_out', n=unfinished)}"
    return Listing(w("club.season_of", name=nights[0].season), caption, header, rows)
