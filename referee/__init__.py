"""What happens when: the use cases, their Celery tasks and the bot's reports."""
