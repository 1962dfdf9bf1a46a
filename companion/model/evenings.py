"""What was written about evenings. Which games belong to one is in the games themselves."""

from datetime import datetime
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
    title_at: AwareDatetime | None = None
    note_at: AwareDatetime | None = None

    def edited(self, when: datetime, **texts: str) -> Self:
        """Each has its own time, so that one phone's note does not undo another's title."""
        changed = {name: text for name, text in texts.items() if text != getattr(self, name)}
        return self.model_copy(update=changed | {f"{name}_at": when for name in changed})


Described = Annotated[tuple[Evening, ...], AfterValidator(distinct)]


class Evenings(Frozen):
    described: Described = ()

    def by_id(self) -> dict[str, Evening]:
        return {evening.id: evening for evening in self.described}

    def of(self, evening_id: str) -> Evening:
        return self.by_id().get(evening_id) or Evening(id=evening_id)

    def edited(self, evening_id: str, when: datetime, **texts: str) -> Self:
        return self.with_evenings(self.of(evening_id).edited(when, **texts))

    def with_evenings(self, *evenings: Evening) -> Self:
        latest = self.by_id() | {evening.id: evening for evening in evenings}
        described = tuple(e for e in latest.values() if e != Evening(id=e.id))
        return self.model_copy(update={"described": described})
