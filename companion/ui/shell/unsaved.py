"""Long forms outlive a reload, in the phone's own preferences."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, cast

from pydantic import TypeAdapter

from companion.ui.shell.session import Session
from companion.ui.shell.state import State

_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


def as_left(session: Session, kind: type[State]) -> State | None:
    """Nothing, too, if another release wrote it in another way."""
    with suppress(LookupError, ValueError):
        return cast(State, _adapter(kind).validate_json(session.preferences.forms[kind.__name__]))
    return None


def keep(session: Session, kind: type[State], form: State | None) -> None:
    forms = {
        name: kept for name, kept in session.preferences.forms.items() if name != kind.__name__
    }
    if form:
        forms[kind.__name__] = _adapter(kind).dump_json(form).decode()
    session.prefer(forms=forms)
