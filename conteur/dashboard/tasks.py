from celery import shared_task
from django.conf import settings

from conteur.dashboard.forums import held_pages
from conteur.dashboard.inbox.mail import mail_news
from referee.weighing import weigh_those_due


@shared_task(name="conteur.mail")
def mail() -> None:
    if settings.CONTEUR_SENDS_MAIL:
        mail_news()


@shared_task(name="conteur.forget_pages")
def forget_pages() -> None:
    held_pages.forget_old()


@shared_task(name="conteur.weigh")
def weigh() -> None:
    weigh_those_due()
