import asyncio
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

from flet.messaging.session import Session
from flet.pubsub import PubSubHub

import companion.ui.screens.root.page  # noqa: F401

GONE_CONTROL = 10**9


def test_a_result_for_a_control_that_is_gone_still_reaches_its_caller():
    async def call():
        sent = asyncio.Queue()
        session = Session(SimpleNamespace(pubsubhub=PubSubHub(), send_message=sent.put_nowait))
        waiting = asyncio.create_task(session.invoke_method(GONE_CONTROL, "focus", {}))
        message = await sent.get()
        assert "focus" not in repr(message)
        session.handle_invoke_method_results(GONE_CONTROL, message.body.call_id, "done", None)
        return await waiting

    with ThreadPoolExecutor() as own_loop:  # Playwright may be running one on this thread
        assert own_loop.submit(asyncio.run, call()).result() == "done"
