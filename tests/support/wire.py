"""A Flet client with no screen: it applies the app's patches to its own copy of the page."""

import msgpack
from flet.controls.base_control import BaseControl
from flet.controls.object_patch import Operation
from flet.messaging.connection import Connection
from flet.messaging.protocol import MessageAction, configure_encode_object_for_msgpack

_ENCODE = configure_encode_object_for_msgpack(BaseControl)


def as_received(value):
    """Encoding also marks controls as sent."""
    return msgpack.unpackb(msgpack.packb(value, default=_ENCODE), strict_map_key=False)


def controls_in(part):
    if isinstance(part, dict) and "_i" in part:
        yield part
    for inner in part.values() if isinstance(part, dict) else part:
        if isinstance(inner, dict | list):
            yield from controls_in(inner)


class Wire(Connection):
    def __init__(self, answer):
        """`answer` is given each method that the app calls on the device."""
        super().__init__()
        self.answer, self.tree, self.patches, self.crashes = answer, {}, 0, []
        self._waiting = []

    def send_message(self, message):
        action, body = as_received([message.action, message.body])
        if action == MessageAction.PATCH_CONTROL.value:
            self.patches += 1
            self._waiting.append(body)
        elif action == MessageAction.INVOKE_METHOD.value:
            self.loop.call_soon(self.answer, body)
        elif action == MessageAction.SESSION_CRASHED.value:
            self.crashes.append(body)

    def page(self):
        """Patches are applied only now, so that a count of the app's calls leaves them out."""
        for body in self._waiting:
            target = next(c for c in controls_in(self.tree) if c["_i"] == body["id"])
            paths, *operations = body["patch"]
            places = dict(_paths(paths, ()))
            for kind, place, key, *rest in operations:
                _apply(Operation(kind), target, places, place, key, rest)
        self._waiting.clear()
        return self.tree


def _paths(node, path):
    yield node[0], path
    for key, inner in node[1].items() if len(node) > 1 else ():
        yield from _paths(inner, (*path, key))


def _apply(kind, target, places, place, key, rest):
    def at(number):
        part = target
        for step in places[number]:
            part = part[step] if isinstance(part, list) else part.setdefault(step, {})
        return part

    holder = at(place)
    if kind is Operation.Remove:
        del holder[key]
    elif kind is Operation.Move:
        moved = holder.pop(key)
        at(rest[0]).insert(rest[1], moved)
    elif kind is Operation.Add and isinstance(holder, list):
        holder.insert(key, rest[0])
    else:
        holder[key] = rest[0]
