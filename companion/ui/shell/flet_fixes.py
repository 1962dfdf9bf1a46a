"""Two mends to Flet 1.0.5, applied on import. Check both when the pinned version changes."""

from typing import Any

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
