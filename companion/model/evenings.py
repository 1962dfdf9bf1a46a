"""What was written about evenings. Which games belong to one is in the games themselves."""

from typing import Annotated, Self

from pydantic import AfterValidator, AwareDatetime, Field

from companion.model.values import Id, distinct
from scoring import Frozen

LONGEST_TITLE = 60
LONGEST_NOTE = 500


class Evening(Frozen):
    id: Id
    title: Annotated[str, Field(max_length=LONGEST_TITLE)] = ""
    note: Annotated[str, Field(max_length=LONGEST_NOTE)] = ""
    updated: AwareDatetime | None = None


Described = Annotated[tuple[Evening, ...], AfterValidator(distinct)]


class Evenings(Frozen):
    described: Described = ()

    def by_id(self) -> dict[str, Evening]:
        return {evening.id: evening for evening in self.described}

    def with_evenings(self, *evenings: Evening) -> Self:
        latest = self.by_id() | {evening.id: evening for evening in evenings}
        described = tuple(e for e in latest.values() if e.title or e.note or e.updated)
        return self.model_copy(update={"described": described})
