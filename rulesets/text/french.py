"""French articles, elision and agreement, for names that a GM typed."""

import re
from dataclasses import dataclass

from rulesets.people import Gender, Thing
from rulesets.text.spelling import fold

_MASCULINE = frozenset(
    fold(
        "arc bâton baume bec bouclier braquemart cataplasme ceste cimeterre coutelas couteau croc dard "
        "élixir épieu espadon estoc fauchard fauchon filet fléau fleuret fouet glaive gourdin harpon "
        "javelot katana kriss maillet manche marteau miruvor onguent philtre pic pieu poignard poing "
        "remède rocher sabot sabre sceptre souffle stylet tentacule trident"
    ).split()
)
_FEMININE = frozenset(
    fold(
        "arbalète arme canne chaîne claymore cognée corne dague défense dent épée étoile faucille faux "
        "flamberge fourche francisque fronde griffe guisarme hache hachette hallebarde herbe javeline "
        "lame lance liqueur mâchoire main masse massue matraque morsure patte pelle pierre pioche pique "
        "potion queue rapière sagaie sarbacane serpe serre torche"
    ).split()
)
# Most words in h refuse elision ("la hache", "de Halbarad"); these beginnings allow it.
_ELIDES = re.compile(r"(?!ouar)[aeiou]|y[^aeiou]|h(?:ec|el|enri|er[bcm]|eret|ipp|omm|or[art]|u[bgim]|y)")
_CONTRACTIONS = {("de", "Le"): "du", ("de", "Les"): "des", ("à", "Le"): "au", ("à", "Les"): "aux"}


def elides(word: str) -> bool:
    return bool(_ELIDES.match(fold(word)))


def after_preposition(preposition: str, name: str) -> str:
    """`d'Éloïse`, `de Beren`, `du Borgne`, `au Borgne`."""
    article, _, rest = name.partition(" ")
    if rest and (contraction := _CONTRACTIONS.get((preposition, article.capitalize()))):
        return f"{contraction} {rest}"
    return (
        f"{preposition[:-1]}'{name}"
        if preposition in ("de", "que") and elides(name)
        else f"{preposition} {name}"
    )


@dataclass(frozen=True)
class Noun:
    text: str
    feminine: bool
    plural: bool
    proper: bool

    @classmethod
    def of(cls, thing: Thing) -> "Noun":
        head = next(iter(re.findall(r"\w+", fold(thing.name))), "")
        invariable = head in _MASCULINE or head in _FEMININE
        singular = head if invariable else re.sub(r"[sx]$", "", head)
        known = singular in _MASCULINE or singular in _FEMININE
        proper = not known and thing.name[:1].isupper() and thing.gender is Gender.UNSTATED
        if thing.gender is not Gender.UNSTATED:
            feminine = thing.gender is Gender.FEMININE
        else:
            feminine = singular in _FEMININE or (not known and singular.endswith(("e", "ion")))
        text = thing.name if proper else thing.name[:1].lower() + thing.name[1:]
        return cls(text, feminine, singular != head and not proper, proper)

    def definite(self) -> str:
        if self.proper:
            return self.text
        if self.plural:
            return f"les {self.text}"
        if elides(self.text):
            return f"l'{self.text}"
        return f"{'la' if self.feminine else 'le'} {self.text}"

    def bare(self) -> str:
        """After `de`: `d'épée`, `de hache`."""
        return after_preposition("de", self.text)

    def possessed(self) -> str:
        if self.proper:
            return self.text
        if self.plural:
            return f"ses {self.text}"
        return f"{'sa' if self.feminine and not elides(self.text) else 'son'} {self.text}"
