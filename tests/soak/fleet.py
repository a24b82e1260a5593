"""The processes of a site under test, and the ways to hurt them."""

import resource
import socket
import subprocess
import sys
from contextlib import suppress

import redis
from django.conf import settings
from django.db import connection

from tests.processes import ROOT, environment, url_of_the_test_database


class Fleet:
    """`conteur serve` on SQLite. On PostgreSQL, two workers, beat, and a Redis of their own."""

    def __init__(self, log):
        self.large, self._log = connection.vendor == "postgresql", log
        with socket.create_server(("127.0.0.1", 0)) as free:
            self._port = free.getsockname()[1]
        self._env = environment(
            settings.CONTEUR_HOME,
            DATABASE_URL=url_of_the_test_database(),
            CELERY_BROKER_URL=f"redis://127.0.0.1:{self._port}/0" if self.large else "",
            CONTEUR_ALLOW_PRIVATE_FORUMS="1",
            CONTEUR_BACKUPS_KEPT="0",
            CONTEUR_TICK="0.25",
        )
        self.roles = ["redis", "worker", "worker", "beat"] if self.large else ["serve"]
        self._processes = [self._start(role) for role in self.roles]

    def revive(self):
        for rank, process in enumerate(self._processes):
            if process.poll() is not None:
                self._processes[rank] = self._start(self.roles[rank])

    def kill(self, *roles):
        for role, process in zip(self.roles, self._processes, strict=True):
            if role in roles:
                process.kill()

    def kill_one(self, rank):
        self._processes[rank].kill()

    def empty_the_queue(self):
        with suppress(redis.RedisError), redis.Redis("127.0.0.1", self._port) as broker:
            broker.flushall()

    def limit_file_size(self, size=resource.RLIM_INFINITY):
        """As a full disk would, it makes SQLite's writes fail."""
        with suppress(ProcessLookupError):
            resource.prlimit(self._processes[0].pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    def stop(self):
        for process in self._processes:
            process.kill()
            process.wait()

    def _start(self, role):
        command = [sys.executable, "-m", "tests.soak.hasty", role]
        if role == "redis":
            command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self._port), "--save", ""]
        return subprocess.Popen(command, env=self._env, cwd=ROOT, stdout=self._log, stderr=self._log)
