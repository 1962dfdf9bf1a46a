"""Tables of results, and what importing them leaves in a store."""

import io

from openpyxl import Workbook

from companion.exchange.import_plan import plan_import
from companion.exchange.importing import add_import
from companion.exchange.questions import Questions, answer_key
from companion.exchange.remembering import remembered
from companion.exchange.rows import rows_of_file
from companion.exchange.spreadsheet import Spreadsheet
from companion.history.work import finish
from companion.play.choice import RulesChoice
from companion.store import ROSTER
from companion.words import Words
from companion.words.phrases import side_names
from scoring import standings
from tests.support.samples import archive_of

TWO_GAMES = """\
Data;Coppia 1;Coppia 2;Punti 1;Punti 2
21/02/2023;Lia e Zoë;Ugo e Gino;2.240;-95
2/3/23;LIA / Ugo;zoë / Gino;1.870;2.015
"""
TWO_GAMES_READ = [
    ("2023-02-21", ["Lia & Zoë", "Ugo & Gino"], (2240, -95), 0, 0),
    ("2023-03-02", ["Lia & Ugo", "Zoë & Gino"], (1870, 2015), 1, 0),
]


def rows_of(content):
    return finish(rows_of_file(content.encode() if isinstance(content, str) else content))


def planned(store, content, rules="burraco-club", columns=(), **answers):
    """`answers` go by topic, and `columns` has roles by header."""
    rows = rows_of(content)
    given = {answer_key(topic): answer for topic, answer in answers.items()}
    given |= {answer_key("column", header): role for header, role in dict(columns).items()}
    questions = Questions(given, remembered(store, rows).answers)
    return finish(plan_import(store, rows, RulesChoice(rules), questions))


def doubts(store, content, **options):
    return [question.topic for question in planned(store, content, **options).questions.open]


def imported(store, content, rules="burraco-club", **options):
    """How many games met each fate. Nothing may be in doubt, or left out."""
    plan = planned(store, content, rules, **options)
    in_the_way = (*plan.questions.open, *filter(None, [plan.refusal]), *plan.faults)
    assert not in_the_way, [each.text(Words()) for each in in_the_way]
    finish(add_import(store, rows_of(content), RulesChoice(rules), plan))
    return plan.fates


def results(store):
    """Each game's date, sides, totals, winner and number of hands."""
    records = [record for record in map(store.game, store.game_ids()) if not record.deleted]
    return [
        (
            str(record.created.date()),
            list(side_names(Words(), record, store.get(ROSTER))),
            now.totals,
            now.outcome and now.outcome.winner,
            len(record.marks),
        )
        for record in sorted(records, key=lambda record: record.created)
        for now in [standings(record.game)]
    ]


def workbook(*sheets, then=lambda book: None):
    book, file = Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    then(book)
    book.save(file)
    return file.getvalue()


def last_sheet_called(title, alone=False):
    """For `workbook`'s `then`. With `alone`, the empty sheet that a new workbook has is removed."""

    def rename(book):
        if alone:
            del book[book.sheetnames[0]]
        book.worksheets[-1].title = title

    return rename


def own_csv(store, kind="games", language="en"):
    records = [record for record in map(store.game, store.game_ids()) if not record.deleted]
    titles = archive_of(store).evening_titles()
    sheet = Spreadsheet(Words(language), store.get(ROSTER), titles, language != "en")
    return finish(getattr(sheet, kind)(records, len(records)))


def log(header, *extra):
    games = ("2025-01-14,2100,900", "2025-01-21,1200,2300", "2025-01-28,2050,1500")
    return "\n".join([f"Date,Al,Bo,{header}", *map("{},{}".format, games, extra)])


def totals(store):
    return [game[2] for game in results(store)]
