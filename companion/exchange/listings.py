"""A table of standings or seats as a file: CSV, or a page to print."""

import csv
import io
from collections.abc import Iterable
from html import escape

from companion.exchange.spreadsheet import as_text, written
from companion.history.night import Listing
from companion.words import Words

_STYLE = """
body { font: 14pt Georgia, serif; margin: 2em; } table { border-collapse: collapse; width: 100%; }
th, td { border-bottom: 1px solid #999; padding: .3em .6em; text-align: left; }
.figure { text-align: right; } tr, section { break-inside: avoid; }
section { display: inline-block; width: 45%; margin: 1em 2%; text-align: center; }
"""


def listing_csv(listing: Listing, decimal_comma: bool) -> bytes:
    writer = csv.writer(out := io.StringIO(), delimiter=";" if decimal_comma else ",")
    writer.writerow(listing.header)
    for cells in listing.rows:
        writer.writerow(
            as_text(c) if isinstance(c, str) else written(c, decimal_comma) for c in cells
        )
    return out.getvalue().encode("utf-8-sig")


def _page(w: Words, title: str, caption: str, body: str) -> bytes:
    title = escape(title)
    return f"""<!DOCTYPE html><html lang="{w.language}"><meta charset="utf-8">
<meta name="viewport" content="width=device-width"><title>{title}</title><style>{_STYLE}</style>
<h1>{title}</h1><p>{escape(caption)}</p>{body}""".encode()


def listing_page(w: Words, listing: Listing) -> bytes:
    sample = listing.rows[0] if listing.rows else listing.header
    kinds = ["" if isinstance(cell, str) else "figure" for cell in sample]

    def line(tag: str, cells: Iterable[str]) -> str:
        parts = zip(kinds, cells, strict=True)
        return "<tr>" + "".join(f'<{tag} class="{k}">{escape(c)}</{tag}>' for k, c in parts)

    body = "\n".join(line("td", cells) for cells in listing.shown(w))
    table = f"<table><thead>{line('th', listing.header)}</thead>\n{body}</table>"
    return _page(w, listing.title, listing.caption, table)


def codes_page(w: Words, title: str, links: dict[str, str]) -> bytes:
    """A QR code for each table, to cut out."""
    import segno  # not needed to start

    cards = (
        f"<section><h2>{escape(name)}</h2>{segno.make_qr(link).svg_inline(scale=5)}</section>"
        for name, link in links.items()
    )
    return _page(w, title, w("club.codes_detail"), "".join(cards))
