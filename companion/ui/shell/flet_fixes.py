"""Mends to Flet 1.0.5, applied on import. Check them when the pinned version changes."""

from typing import Any

from flet.controls import base_control, control_event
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
