"""Small games to try out."""

from campaign.games import voice_for
from rulesets.homebrew import Homebrew
from rulesets.homebrew.sheet import Rules, Sheet
from rulesets.homebrew.trials.contenders import Contender

ENGLISH = voice_for(Homebrew(), "en")
HEAD = """name = "Trial"
language = "en"
[stats]
might = 2
guard = 12
[[gauge]]
name = "HP"
max = "10"
vital = true
"""
SWING = """[[action]]
name = "swing"
rolls = [{ name = "aim", formula = "1d20 + might" }]
outcomes = [
  { name = "hit", when = "aim >= target.guard", effects = [{ lose = "HP", by = "1d6" }] },
  { name = "miss" },
]
"""
ANN, BOB = Contender("Ann"), Contender("Bob")


def game_of(*tables, head=HEAD):
    return Homebrew(Rules(file="\n".join((head, *tables))))


def someone(name, **stats):
    return Contender(name, Sheet(stats={key: str(value) for key, value in stats.items()}))


def ticking(ticks):
    """A clock whose time is up once it has been read so many times."""
    read = iter(range(10**9))
    return lambda: next(read) / ticks
