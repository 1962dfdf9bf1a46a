"""Known games, written in random shapes, give those games or a question, and never other games."""

import csv
import io
import os
import random
from collections import Counter
from datetime import date, timedelta
from itertools import accumulate

from companion.exchange.past_games import final_totals
from companion.words import Words
from scoring import standings
from tests.support.importing import planned, rows_of

TABLES = 5_000 if os.environ.get("MELDBOOK_FULL") else 400
TARGET = 5000
NAMES = ["Ada", "Ben", "Cleo", "Dan", "Eva", "Zoë", "João", "Vince", "Mary Day", "Gus"]
HEADERS = [
    ("Date", "Game", "Hand", "Team", "Score", "Total", "Base"),
    ("date", "game_id", "round", "side", "points", "total", "books"),
    ("Data", "Partita", "Mano", "Coppia", "Punti", "Totale", "Base"),
    ("Fecha", "Partida", "Ronda", "Equipo", "Puntos", "Total", "Base"),
]
EXTRAS = {
    "Nr": lambda rng, n: n,
    "Entry": lambda rng, n: 1000 + n,
    "Minutes": lambda rng, n: rng.randrange(20, 200, 5),
    "Dauer": lambda rng, n: rng.randrange(20, 150, 5),
    "Coffees": lambda rng, n: rng.choice([0, 1, 5, ""]),
    "Notes": lambda rng, n: rng.choice(["", "cake", "tea, cake", "7", 'a 9" pie']),
    "Weather": lambda rng, n: rng.choice(["wet", "dry", ""]),
    "Year": lambda rng, n: 2020,
}


def known_games(rng, size, are_apart):
    """Each is a day, its sides, and its hands. The last may have a guest, or be unfinished."""
    people, day, games = rng.sample(NAMES, 7), date(2020, 1, rng.randint(1, 28)), []
    for left in reversed(range(rng.choice([1, 2, 3, 8]))):
        day += timedelta(rng.choice([0, 1, 7]))
        seated = rng.sample(people[: 2 * size + (size == 1)], 2 * size)
        if not left and rng.random() < 0.4:
            seated += people[-size:]
        sides = [seated[at : at + size] for at in range(0, len(seated), size)]
        hands, totals = [], [0]
        while max(totals) < TARGET or len(set(totals)) < len(totals):
            hands.append([rng.choice([0, *[rng.randrange(-300, 2200, 5)] * 9]) for _ in sides])
            totals = list(map(sum, zip(*hands, strict=True)))
            hands = hands if max(totals) < TARGET or len(set(totals)) == len(totals) else []
        if not are_apart and rng.random() < 0.15:  # the second side scores nothing, or else wins
            hands = [[hand[0], hand[1] * (totals[1] == max(totals)), *hand[2:]] for hand in hands]
        games.append((day, sides, hands))
    return games


def written(rng):
    """A table, its games, and the true answer to each question."""
    layout = rng.choice(["sides", "players", "a row a side", "a column a hand"])
    size, by_hand = rng.choice([1, 2]), layout == "a column a hand" or rng.random() < 0.5
    games = known_games(rng, size, by_hand)
    day_h, game_h, hand_h, team_h, score_h, total_h, base_h = rng.choice(HEADERS)
    team_h = "Side" if size == 1 else team_h
    is_running, has_total = by_hand and rng.random() < 0.4, rng.random() < 0.3
    has_base = layout in ("sides", "a row a side") and not is_running and rng.random() < 0.3
    has_game, joiner = rng.random() < 0.5, rng.choice([" & ", " / ", " e "])
    has_hand = by_hand and (layout == "a row a side" or rng.random() < 0.8)
    has_game |= layout in ("a row a side", "a column a hand") and len({g[0] for g in games}) < len(
        games
    )
    day_format, gap = rng.choice(["%Y-%m-%d", "%d/%m/%Y", "%b %d, %Y"]), rng.choice(["", "-"])
    is_date_apart, rows = rng.random() < 0.15, []
    winner_of = rng.choice(["", "", "the game", "the row", "the end"])
    for number, (day, sides, hands) in enumerate(games, 1):
        by_side = [list(accumulate(own) if is_running else own) for own in zip(*hands, strict=True)]
        totals = [sum(own) for own in zip(*hands, strict=True)]
        apart = {"Day": day.day, "Month": day.month, "Year": day.year}
        about = apart if is_date_apart else {day_h: day.strftime(day_format)}
        about |= {game_h: number} if has_game else {}
        if layout == "a column a hand":
            for side, own, total in zip(sides, by_side, totals, strict=True):
                figures = {f"{hand_h} {n}": points for n, points in enumerate(own, 1)}
                rows.append(about | {team_h: joiner.join(side)} | figures)
                rows[-1] |= {total_h: total} if has_total else {}
            continue
        for hand, figures in enumerate(zip(*by_side, strict=True) if by_hand else [totals], 1):
            row = about | ({hand_h: hand} if has_hand else {})
            is_the_end = not by_hand or hand == len(hands)
            deciding = {"the row": figures, "the game": totals, "the end": totals * is_the_end}
            row |= winner_cell(sides, deciding.get(winner_of), joiner)
            for n, (side, points) in enumerate(zip(sides, figures, strict=True), 1):
                n, base = ("" if layout == "a row a side" else f" {n}"), rng.randrange(0, 900, 100)
                own = {team_h + n: joiner.join(side), score_h + n: points - base * has_base}
                own |= {base_h + n: base} if has_base else {}
                if layout == "a row a side":
                    rows.append(row | own)
                else:
                    row |= own if layout == "sides" else dict.fromkeys(side, points)
            rows += [] if layout == "a row a side" else [row]
    headers = list(dict.fromkeys(header for row in rows for header in row))
    columns = {name: "player" for name in NAMES if name in headers}
    columns |= {header: "base" for header in headers if header.startswith(base_h)}
    for extra in rng.sample([e for e in EXTRAS if e not in headers], rng.choice([0, 1, 3])):
        headers.insert(rng.randrange(len(headers) + 1), extra)
        columns[extra] = "ignored"
        for n, row in enumerate(rows, 1):
            row[extra] = EXTRAS[extra](rng, n)
    writer = csv.writer(out := io.StringIO(), delimiter=rng.choice(",;\t"))
    writer.writerows([["Our games"], []][: rng.choice([0, 0, 1, 2])])
    writer.writerow(headers)
    for row in rows:
        writer.writerow([row.get(h, gap if layout == "players" else "") for h in headers])
        writer.writerows([[], ["a fine evening"]][: rng.choice([0] * 8 + [1, 2])])
    truth = {"rows": "hands" if by_hand else "games", "dates": "dmy", "zeros": "played"}
    truth |= {"figures": "running" if is_running else "hands", "sides": "all", "short": "won"}
    return out.getvalue(), as_known(games), truth, columns


def winner_cell(sides, points, joiner):
    if not points or points.count(max(points)) > 1:
        return {}
    return {"Winner": joiner.join(sides[points.index(max(points))])}


def as_known(games):
    return Counter(
        (
            day,
            frozenset(zip(map(frozenset, sides), map(sum, zip(*hands, strict=True)), strict=True)),
        )
        for day, sides, hands in games
    )


def as_read(read):
    sides = (frozenset(read.names[seat] for seat in team) for team in read.game.rules.table.teams)
    return read.created.date(), frozenset(zip(sides, final_totals(read.game), strict=True))


def is_won_by_its_leader(game):
    totals, outcome = final_totals(game), standings(game).outcome
    if not outcome:
        return max(totals) < game.rules.target  # three pairs play to more
    if outcome.winner is None:
        return totals.count(max(totals)) > 1
    return totals[outcome.winner] == max(totals)


def test_known_games_in_random_shapes(store):
    unasked = 0
    for seed in range(TABLES):
        content, expected, truth, roles = written(random.Random(seed))
        answers, columns, told = {}, {}, f"seed {seed}\n{content}"
        while doubts := (
            plan := planned(store, content, "canasta-classic", columns, **answers)
        ).questions.open:
            topic, subject = doubts[0].topic, doubts[0].subject
            assert subject in roles if topic == "column" else topic in truth, (doubts[0], told)
            if topic == "column":
                columns[subject] = roles[subject]
            else:
                answers[topic] = truth[topic]
        unasked += not (answers or columns)
        assert not [each.text(Words()) for each in (plan.refusal, *plan.faults) if each], told
        assert Counter(as_read(game.read) for game in plan.games) == expected, told
        assert all(is_won_by_its_leader(game.read.game) for game in plan.games), told
        listed = [each.place for each in plan.passed_over]
        assert listed == [row.place for row in rows_of(content) if len(row.cells) == 1], told
    assert unasked > TABLES / 3


def typed_as_lines(rng, games):
    """A notebook, in which some lines have remarks or slips of the finger."""
    day_format = rng.choice(["%Y-%m-%d", "%d/%m/%y", "%B %d, %Y", "%a %d %b %Y", "%d.%m.%Y"])
    after_day, joiner = rng.choice([" ", ": ", " - ", "\n"]), rng.choice([" & ", " e ", "/"])
    one_side = rng.choice(["{} {}", "{}: {}", "{} ({})", "{} = {}", "{} {:,}"])
    between, lines = rng.choice([" - ", ", ", " vs ", "; ", " "]), ["Canasta 2020"]
    for day, sides, hands in games:
        names, totals = list(map(joiner.join, sides)), list(map(sum, zip(*hands, strict=True)))
        result = between.join(map(one_side.format, names, totals))
        if len(sides) == 2 and rng.random() < 0.4:
            shape = rng.choice(["{0} {2} x {3} {1}", "{0} v {1} {2}-{3}", "{0} - {1} {2}:{3}"])
            result = shape.format(*names, *totals)
        before = rng.choice([""] * 6 + ["at home ", "Game 2: ", "Gus says: "])
        after = rng.choice([""] * 6 + [" close one", " in 7 hands", "!", " (90 min)"])
        lines += [day.strftime(day_format) + after_day + before + result + after]
        lines += rng.choice([[], [], [""], ["see you at 8"]])
    return "\n".join(lines)


def test_known_games_typed_as_lines(store):
    whole = 0
    for seed in range(TABLES):
        rng = random.Random(seed)
        games = known_games(rng, rng.choice([1, 2]), False)
        content = typed_as_lines(rng, games)
        plan = planned(store, content, "canasta-classic", dates="dmy", rows="games")
        read = Counter(as_read(game.read) for game in plan.games)
        if not (plan.refusal or plan.questions.open):
            assert read <= as_known(games), f"seed {seed}\n{content}"
            assert len(plan.games) + len(plan.faults) == len(games), f"seed {seed}\n{content}"
            whole += not plan.faults
    assert whole > TABLES / 4
