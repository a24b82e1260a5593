"""Serves a WSGI application from a thread, on a free loopback port."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from wsgiref.types import WSGIApplication

from waitress import create_server, wasyncore

LOOPBACK = "127.0.0.1"


@contextmanager
def serve_wsgi(application: WSGIApplication, threads: int = 4) -> Iterator[str]:
    """Yields the base address, with no final slash. The port accepts connections at once."""
    sockets: dict[int, Any] = {}
    server = create_server(application, map=sockets, host=LOOPBACK, port=0, threads=threads)
    stopping = threading.Event()

    def listen() -> None:
        # Waitress's own run() only ends on Ctrl-C in its thread.
        while not stopping.is_set():
            wasyncore.loop(timeout=1, map=sockets, count=1)

    listener = threading.Thread(target=listen, name=f"http-{server.effective_port}", daemon=True)
    listener.start()
    try:
        yield f"http://{LOOPBACK}:{server.effective_port}"
    finally:
        server.task_dispatcher.shutdown()
        stopping.set()
        server.pull_trigger()
        listener.join()
        wasyncore.close_all(sockets)
