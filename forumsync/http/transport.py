"""A connection that checks where it goes, and that ends at its deadline however slowly bytes come."""

import socket
import threading
from contextlib import suppress
from typing import Any

from requests.adapters import HTTPAdapter

from forumsync.errors import ForumError, Trouble
from forumsync.http.addresses import is_public

CONNECT_SECONDS = 10


class Transport(HTTPAdapter):
    """Good for one request. Close it afterwards."""

    def __init__(self, deadline: float, allow_private: bool) -> None:
        super().__init__()
        self.expired = threading.Event()
        self._allow_private = allow_private
        self._connect_seconds = min(deadline, CONNECT_SECONDS)
        self._handles: list[socket.socket] = []
        self._watchdog = threading.Timer(deadline, self._expire)
        self._watchdog.daemon = True
        self._watchdog.start()

    def get_connection_with_tls_context(self, *args: Any, **kwargs: Any) -> Any:
        pool: Any = super().get_connection_with_tls_context(*args, **kwargs)
        dial = {"_new_conn": lambda connection: self._dial(connection.host, connection.port)}
        pool.ConnectionCls = type("CheckedConnection", (pool.ConnectionCls,), dial)
        return pool

    def close(self) -> None:
        self._watchdog.cancel()
        for handle in self._handles:
            handle.close()
        super().close()

    def _dial(self, host: str, port: int) -> socket.socket:
        """Connects to the very addresses that were checked: a second look-up could answer otherwise."""
        addresses = [str(found[4][0]) for found in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]
        if not self._allow_private and not all(map(is_public, addresses)):
            raise ForumError(Trouble.PRIVATE_ADDRESS, host)
        for address in addresses:
            if self.expired.is_set():
                break
            with suppress(OSError):
                connection = socket.create_connection((address, port), self._connect_seconds)
                # TLS takes the socket over, so the watchdog needs a handle of its own.
                self._handles.append(connection.dup())
                if not self.expired.is_set():
                    return connection
                connection.close()
        raise ConnectionError(host)

    def _expire(self) -> None:
        self.expired.set()
        for handle in self._handles:
            with suppress(OSError):
                handle.shutdown(socket.SHUT_RDWR)
