"""The Celery application: `celery -A conteur.celery worker`, and `beat`."""

import gc
import os
from typing import Any

from celery import Celery, signals
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "conteur.settings")

app = Celery("conteur")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()


def schedule_ticks(sender: Celery, **_: Any) -> None:
    every = settings.CONTEUR_TICK
    sender.add_periodic_task(every, sender.signature("conteur.tick"), name="tick", expires=2 * every)
    for chore in ("conteur.mail", "conteur.back_up", "conteur.forget_pages", "conteur.weigh"):
        sender.add_periodic_task(60, sender.signature(chore), name=chore, expires=60)


app.on_after_configure.connect(schedule_ticks)


@signals.worker_ready.connect
def spare_the_collector(**_: Any) -> None:
    """What is imported by now is never garbage, and each full collection would spend 100 ms on it."""
    gc.collect()
    gc.freeze()
