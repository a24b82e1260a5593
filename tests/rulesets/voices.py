from campaign.games import voice_for

FRENCH = voice_for(None, "fr")
ENGLISH = voice_for(None, "en")


def plain(text):
    """No-break spaces as ordinary ones, so that expected sentences stay readable."""
    return text.replace("\u00a0", " ")
