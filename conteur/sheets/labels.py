"""The words with which forum sheets head their lines and sections, beyond a game's own headings."""

import re
from enum import Enum, auto

from conteur.sheets.headings import Headings, Key, plain
from rulesets.schema.kinds import Choice, Dice, Expression, Number


class Topic(Enum):
    # Sections, in which the game's values may follow.
    FIGURES = auto()
    SKILLS = auto()
    GEAR = auto()
    PLAYER = auto()
    # What most sheets give, and few games use.
    OTHER = auto()


def _words(text: str) -> list[str]:
    return [plain(word) for word in text.split(",")]


_TOPICS = {
    Topic.FIGURES: """
        caractéristiques, caractéristique, caracs, carac, statistiques, stats, stat, attributs, attribut,
        attributes, attribute, abilities, ability, ability scores, statistics, characteristics, traits,
        combat, fiche, fiche technique, fiche de personnage, feuille de personnage, fiche de
        présentation, présentation, sheet, character sheet, identité, identity, état civil, carte
        d'identité, profil, profile, informations, informations générales, général, généralités, basics,
        basic info, general information, le personnage, votre personnage, the character, valeur, value,
        score, vitals""",
    Topic.SKILLS: "compétences, compétence, compétences de combat, talents, skills, skill, combat skills",
    Topic.GEAR: """
        équipement, équipements, inventaire, matériel, possessions, equipment, inventory, gear, armes et
        équipement, arme et équipement, armes et armures, weapons and armour, weapons and armor, weapons
        and gear, weapons and equipment""",
    Topic.PLAYER: """
        derrière l'écran, de l'autre côté de l'écran, hors jeu, hors rp, hrp, irl, le joueur, la joueuse,
        vous, et vous, et toi, à propos de vous, à propos du joueur, ooc, out of character, behind the
        screen, about you, the player, about the player, player info, ooc info, ooc information""",
    Topic.OTHER: """
        âge, race, peuple, espèce, classe, métier, profession, groupe, clan, rang, grade, titre, niveau,
        xp, expérience, origine, origines, nationalité, date de naissance, lieu de naissance, naissance,
        taille, poids, yeux, cheveux, physique, description, description physique, apparence, caractère,
        psychologie, personnalité, histoire, biographie, qualités, défauts, famille, alignement,
        religion, avatar, crédits, or, argent, mana, notes, divers, autres, magie, sorts, faiblesses,
        forces, orientation, statut, species, class, occupation, rank, title, level, origin, birthplace,
        date of birth, place of birth, height, weight, eyes, hair, appearance, personality, history,
        background, backstory, biography, bio, family, alignment, gold, magic, spells, strengths,
        weaknesses, pronouns, face claim, misc, other""",
}
_TOPIC_OF = {word: topic for topic, words in _TOPICS.items() for word in _words(words)}
# Too loose for a spreadsheet, in which a column that is known must be right throughout.
_OTHER_WAYS = {
    "HP": """
        santé, point de vie, pts de vie, pts vie, vitalité, pv actuels max, health, life, life points,
        health points, hitpoints, hp current max""",
    "Dexterity": "dext",
    "Armour": "armor",
    "Player": """
        joué par, jouée par, played by, pseudonyme, prénom ou pseudo, pseudo prénom, prénom pseudo,
        joueur joueuse, joueur euse, joueur se""",
    "Nicknames": "aka, also known as",
    "Weapon": """
        armement, arme principale, arme secondaire, arme de prédilection, armes de prédilection, arme
        favorite, arme de mêlée, arme de corps à corps, arme à distance, arme de jet, arme de tir, arme
        équipée, main weapon, primary weapon, secondary weapon, melee weapon, ranged weapon, weapon of
        choice, sidearm""",
}
_HEADING_OF = {word: heading for heading, words in _OTHER_WAYS.items() for word in _words(words)}
_OPENING = re.compile(
    r"(?:[ivx]{1,4}|[0-9]{1,2}|votre|vos|ton|ta|tes|your|(?:nombre|nb|total|score|valeur) (?:de|en|d)) (?=\D)"
)
LONGEST_LABEL = 100


class Labels:
    def __init__(self, headings: Headings) -> None:
        self.headings = headings
        self._found: dict[str, str] = {}

    def heading(self, label: str) -> str:
        """A heading of the game that means the same, or else nothing."""
        if len(label) > LONGEST_LABEL:
            return ""
        if label not in self._found:
            word = plain(label)
            bare = word[opening.end() :] if word[:1].isalpha() and (opening := _OPENING.match(word)) else word
            ways = (label, bare, _HEADING_OF.get(bare, ""))
            self._found[label] = next((way for way in ways if way and self.headings.key(way)), "")
        return self._found[label]

    def key(self, label: str) -> Key | None:
        return self.headings.key(heading) if (heading := self.heading(label)) else None

    def topic(self, label: str) -> Topic | None:
        if len(label) > LONGEST_LABEL:
            return None
        word = plain(label.replace("(s)", "").replace("&", " et "))
        bare = word[opening.end() :] if (opening := _OPENING.match(word)) else word
        return _TOPIC_OF.get(word) or _TOPIC_OF.get(bare) or _TOPIC_OF.get(bare.replace(" et ", " and "))

    def knows(self, label: str) -> bool:
        return bool(self.heading(label) or self.topic(label))

    def takes_a_figure(self, key: Key | None) -> bool:
        """A number, or a die."""
        if key is None or self.headings.is_weapon(key):
            return key is not None and key[2] == "damage"
        kind = self.headings.kind(key)
        if isinstance(kind, Choice):
            return all(option[-1:].isdigit() for option in kind.options)
        return isinstance(kind, Number | Dice | Expression)
