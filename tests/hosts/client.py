"""Talks to our own server on loopback as Flet's web client does, without drawing anything."""

import re
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

import msgpack
from flet.messaging.protocol import MessageAction
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from companion.store.games import start_game
from scoring import Game, preset

PATIENCE = 30


def new_game(store, *names):
    return start_game(store, Game(rules=preset("burraco-club")), names)


def get(url, **headers):
    """The response and its body, with no redirect followed."""
    parts = urlsplit(url)
    connection = HTTPConnection(parts.netloc, timeout=PATIENCE)
    connection.request("GET", url.partition(parts.netloc)[2] or "/", headers=headers)
    response = connection.getresponse()
    body = response.read()
    connection.close()
    return response, body


def socket_to(url, **headers):
    return connect(url.replace("http", "ws", 1), additional_headers=headers, proxy=None)


def socket_opens(url, **headers):
    try:
        with socket_to(url, **headers):
            return True
    except InvalidStatus as refusal:
        assert refusal.response.status_code == 403
        return False


class Page:
    def __init__(self, socket):
        self.socket, self.messages = socket, []
        self.id = None

    def has_heard(self, text):
        """As whole words, since Flet's random ids may spell a short name such as A1."""
        heard = str(self.messages).replace(r"\n", " ")
        return bool(re.search(rf"(?<!\w){re.escape(text)}(?!\w)", heard))

    def receive(self, frame):
        action, body = msgpack.unpackb(frame[1:], strict_map_key=False)
        self.messages.append(body)
        return action, body

    def send(self, action, **body):
        self.socket.send(b"\0" + msgpack.packb([action.value, body]))

    def event(self, name, **data):
        self.send(MessageAction.CONTROL_EVENT, target=self.id, name=name, data=data)

    def hears(self, text):
        while not self.has_heard(text):
            action, body = self.receive(self.socket.recv(PATIENCE))
            if action == MessageAction.REGISTER_CLIENT.value:
                self.id = body["page_patch"]["_i"]
            elif action == MessageAction.INVOKE_METHOD.value:
                call = {key: body[key] for key in ("control_id", "call_id")}
                self.send(MessageAction.INVOKE_METHOD, **call, result=None, error="not here")


@contextmanager
def open_page(url, route="/", **headers):
    with socket_to(url, **headers) as socket:
        page = Page(socket)
        state = {"route": route, "width": 390, "height": 844, "web": True, "platform": "linux"}
        page.send(MessageAction.REGISTER_CLIENT, session_id="", page_name="", page=state)
        yield page
