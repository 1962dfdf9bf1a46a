"""What was written about evenings. Which games make one follows from when they were played."""

from datetime import date
from typing import Annotated, Self

from pydantic import AfterValidator, Field

from companion.model.catalogues import Catalogue, DocumentList
from companion.model.documents import Document
from companion.model.kinds import DocumentKind, fields_but
from companion.model.values import Id, distinct, id_from
from scoring import Frozen

LONGEST_TITLE = 60
LONGEST_NOTE = 500


class Evening(Frozen):
    id: Id
    title: Annotated[str, Field(max_length=LONGEST_TITLE)] = ""
    note: Annotated[str, Field(max_length=LONGEST_NOTE)] = ""
    # Its evening, if it was written for a group and so has an id of its own.
    about: Id | None = None

    @property
    def evening_id(self) -> str:
        return self.about or self.id

    @property
    def texts(self) -> dict[str, str]:
        """Its title and its note, where it has them."""
        return {name: text for name in ("title", "note") if (text := getattr(self, name))}


def evening_on(day: date) -> str:
    """The evening of games that were imported to that day, or moved to it."""
    return id_from("evening", day)


class Evenings(Catalogue):
    described: Annotated[tuple[Evening, ...], AfterValidator(distinct)] = ()

    def by_id(self) -> dict[str, Evening]:
        return {evening.id: evening for evening in self.described}

    def of(self, evening_id: str) -> Evening:
        return self.by_id().get(evening_id) or Evening(id=evening_id)

    def written_about(self, evening_id: str) -> list[Evening]:
        return [evening for evening in self.described if evening.evening_id == evening_id]

    def edited(self, evening_id: str, **texts: str) -> Self:
        return self.with_evenings(self.of(evening_id).model_copy(update=texts))

    def with_evenings(self, *evenings: Evening) -> Self:
        latest = self.by_id() | {evening.id: evening for evening in evenings}
        described = tuple(e for e in latest.values() if e.texts or e.about)
        return self.model_copy(update={"described": described})


EVENING_LIST = DocumentList(
    "evenings", "described", DocumentKind(Evening, fields_but, Document.latest)
)
