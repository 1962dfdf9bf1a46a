"""Mends to Flet 1.0.5, applied on import. Check them when the pinned version changes."""

from dataclasses import Field, fields, is_dataclass
from functools import cache
from inspect import getattr_static
from types import FunctionType, SimpleNamespace
from typing import Any

from flet.controls import base_control, control_event
from flet.controls.object_patch import DiffBuilder
from flet.controls.value_types import Prop
from flet.messaging.protocol import Message
from flet.messaging.session import Session

_deliver_result = Session.handle_invoke_method_results


def _deliver_late_result(
    self: Session, control_id: int, call_id: str, result: Any, error: str | None
) -> None:
    """Flet drops the connection if a control is gone by the time its method returns."""
    still_there = control_id if control_id in self.index else self.page._i
    _deliver_result(self, still_there, call_id, result, error)


Session.handle_invoke_method_results = _deliver_late_result  # type: ignore[method-assign]
# Flet formats every outgoing message for a debug log, even one that is switched off. That walks
# each component's arguments, and through our session the whole page: seconds for one screen.
Message.__repr__ = object.__repr__  # type: ignore[method-assign]


_event_types: dict[tuple[type, str], Any] = {}


def _event_type(control: Any, field_name: str) -> Any:
    """Flet reads every annotation of a control's class on each tap, to the same end."""
    key = type(control), field_name
    if key not in _event_types:
        _event_types[key] = control_event.get_event_field_type(control, field_name)
    return _event_types[key]


vars(base_control)["get_event_field_type"] = _event_type


@cache
def _fields_to_walk(kind: type, given: tuple[str, ...]) -> list[Field[Any]]:
    def is_left_out(name: str) -> bool:
        prop = getattr_static(kind, name, None)
        return isinstance(prop, Prop) and name not in given and not is_dataclass(prop.default)

    return [field for field in fields(kind) if not is_left_out(field.name)]


def _given_fields(item: Any) -> list[Field[Any]]:
    """Flet looks for children in all the hundred fields of each control that comes or goes."""
    return _fields_to_walk(item.__class__, tuple(getattr(item, "_values", ())))


_sparse = SimpleNamespace(fields=_given_fields, is_dataclass=is_dataclass)
for _walk in DiffBuilder._configure_dataclass, DiffBuilder._removed_controls:
    # Flet's own code, but for that one name: its comparisons still need every field.
    _names = _walk.__globals__ | {"dataclasses": _sparse}
    setattr(
        DiffBuilder, _walk.__name__, FunctionType(_walk.__code__, _names, None, _walk.__defaults__)
    )
