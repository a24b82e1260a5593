"""What a new version changes, as its preview and the list of versions say it."""

from django.utils.translation import gettext

from rulesets.homebrew.editions.revision import Revision
from rulesets.homebrew.editions.summary import summary
from rulesets.homebrew.editions.things import called
from rulesets.homebrew.sheet import Rules
from rulesets.voice import Voice


def changes(revision: Revision, voice: Voice) -> list[str]:
    """A first game is not compared with the one that stood in for it, which its GM never chose."""
    former, name = revision.former, revision.rules.system.definition.name
    if former.file != Rules().file or name == former.system.definition.name:
        return summary(revision, voice)
    parts = [voice(called(each.kind, its)) for each, its in revision.after.items() if each.kind != "word"]
    said = [gettext("The game is now called “%(name)s”.") % {"name": name}]
    return [*said, gettext("It has %(parts)s.") % {"parts": voice.join(parts)}] if parts else said
