"""Relays in memory, which can misbehave. They seal nothing: the browser tests cover that."""

import asyncio
import random
from collections import defaultdict
from hashlib import sha256, sha512
from itertools import count

from companion.groups.relays import RelayError, RelayEvent


def reader_key(secret):
    return sha512(secret.encode()).hexdigest()


class Relay:
    def __init__(self):
        self.events = defaultdict(dict)  # by channel, then slot: the event and if it is a manifest
        self.connections, self.is_up = set(), True
        self.fetched = self.published = 0  # events that are no manifests
        self.refusal = lambda stamp, data: None
        self.withholds = lambda event: False
        self.shuffles, self.page_limit = None, 500
        self._ids = count()

    def kill(self):
        self.is_up = False
        for connection in list(self.connections):
            connection.close()

    def put(self, channel, slot, stamp, data, is_manifest=False):
        event = RelayEvent(sha256(b"%d" % next(self._ids)).hexdigest(), stamp, data)
        old, _ = self.events[channel].get(slot, (None, None))
        if old and (old.stamp, event.id) > (stamp, old.id):
            return  # as relays do, without a word
        self.events[channel][slot] = event, is_manifest
        self.published += not is_manifest
        for connection in self.connections:
            if channel in connection.channels and not self.withholds(event):
                connection.deliver(channel, event)

    def everything(self):
        return [event for slots in self.events.values() for event, _ in slots.values()]


class Connection:
    def __init__(self, relay, network):
        self.relay, self.network, self.channels = relay, network, {}
        self._arrived, self._news, self._is_open = [], asyncio.Event(), True
        relay.connections.add(self)

    def deliver(self, channel, event):
        rng = self.relay.shuffles
        old = [e for e, _ in self.relay.events[channel].values()]
        events = [event, event, rng.choice(old)] if rng else [event]
        self._arrived += [e._replace(channel=self.channels[channel]) for e in events]
        if rng:
            rng.shuffle(self._arrived)
        self._news.set()

    async def _travel(self, *channels):
        """Returns the channels by their readers' keys."""
        await asyncio.sleep(0)
        if not self._is_open:
            raise RelayError("relay connection closed")
        return {reader_key(each) if len(each) == 32 else each: each for each in channels}

    async def publish(self, channel, slot, stamp, data, is_manifest):
        assert len(channel) == 32, "a reader's key cannot sign"
        (channel,) = await self._travel(channel)
        if reason := self.relay.refusal(stamp, data):
            raise RelayError(reason)
        self.relay.put(channel, slot, stamp, data, is_manifest)

    async def fetch(self, channels, since, until, limit, manifests_only):
        events = [
            event._replace(channel=channel)
            for key, channel in (await self._travel(*channels)).items()
            for event, is_manifest in self.relay.events[key].values()
            if is_manifest or not manifests_only
        ]
        events = [e for e in events if since <= e.stamp and (until is None or e.stamp <= until)]
        events = [e for e in events if not self.relay.withholds(e)]
        events.sort(key=lambda event: (-event.stamp, event.id))
        events = events[: min(limit, self.relay.page_limit)]
        self.relay.fetched += 0 if manifests_only else len(events)
        return random.Random(1).sample(events, len(events))

    async def listen(self, channels):
        self.channels = await self._travel(*channels)

    async def next_events(self):
        await self._news.wait()
        await self._travel()
        self._news.clear()
        arrived, self._arrived = self._arrived, []
        return arrived

    def close(self):
        self._is_open = False
        self._news.set()
        self.relay.connections.discard(self)


class Network:
    """One phone's way to the relays, which are given by their addresses."""

    def __init__(self, relays):
        self.relays, self.is_online, self.asked = relays, True, []

    def go_offline(self):
        self.is_online = False
        for relay in self.relays.values():
            for connection in [each for each in relay.connections if each.network is self]:
                connection.close()

    async def connect(self, address):
        self.asked.append(address)
        await asyncio.sleep(0)
        if not (self.is_online and self.relays[address].is_up):
            raise RelayError("connection failed")
        return Connection(self.relays[address], self)

    async def reader_key(self, secret):
        return reader_key(secret)
