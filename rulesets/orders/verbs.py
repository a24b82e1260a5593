"""Every way to type a verb, in French and in English."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from rulesets.orders.keys import ASIDES, Option, Verb
from rulesets.orders.stage import OwnVerb, Vocabulary
from rulesets.orders.words import Expressions, Words, word_set

# A French infinitive marked * stands for its present tense too.
_SPELLINGS = {
    Verb.ATTACK: "attaquer*, frapper*, tirer*, cogner*, taper*, attack, attacks, hit, hits, strike, strikes,"
    "shoot, shoots, fire, atk, tir",
    Verb.CHARGE: "charger*, foncer*",
    Verb.FINISH: "achève, achever*, coup de grâce, finish, finishes, finish off",
    Verb.INTIMIDATE: "intimider*, menacer*, intimidation, intimidate, intimidates, threaten",
    Verb.SHOVE: "bousculer*, pousser*, repousser*, bousculade, shove, shoves, push",
    Verb.DISARM: "désarmer*, disarm, disarms",
    Verb.GRAPPLE: "ceinturer*, lutter*, agripper*, empoigner*, saisis, saisit, saisir, grapple, grapples,"
    "hold, holds, grab, wrestle",
    Verb.PIN: "immobiliser*, pin, pins, pin down",
    Verb.KNOCKOUT: "assommer*, knockout, knock out, knocks out",
    Verb.TRIP: "renverser*, trip, trips, knock down",
    Verb.SQUEEZE: "étreint, étreins, étreindre, étreinte, étrangler*, squeeze, squeezes, choke",
    Verb.ESCAPE: "dégager*, libère, libérer*, échapper*, escape, escapes, break free",
    Verb.AIM: "viser*, aim, aims, take aim",
    Verb.RELOAD: "recharger*, reload, reloads",
    Verb.DRAW: "dégainer*, draw, draws, unsheathe",
    Verb.PICKUP: "ramasser*, pickup, pick up, picks up",
    Verb.DROP: "lâcher*, laisse tomber, drop, drops",
    Verb.STAND: "relève, relever*, lève, lever*, debout, stand, stands, stand up, stands up, get up",
    Verb.PRONE: "à terre, au sol, à plat ventre, coucher*, jette à terre, jeter à terre, met à terre,"
    "mets à terre, prone, go prone, drop prone, lie down",
    Verb.SEARCH: "fouiller*, chercher*, search, searches",
    Verb.ADVANCE: "avancer*, approcher*, rapprocher*, advance, advances, approach, move",
    Verb.RETREAT: "reculer*, éloigner*, se retire, me retire, retreat, retreats, back off, fall back",
    Verb.FLEE: "fuis, fuit, fuir, fuite, fuyez, fuient, enfuis, enfuit, enfuir, flee, flees, run away",
    Verb.YIELD: "abandonner*, abandon, se rend, me rends, se rendre, capituler*, yield, yields, surrender,"
    "give up",
    Verb.PASS: "passer*, attends, attend, attendre, pass, wait, waits, skip",
    Verb.DEFEND: "défense, défends, défendre, defend, defence",
    Verb.HEAL: "soigner*, soin, soins, panser*, guéris, guérit, guérir, heal, heals, treat",
    Verb.USE: "utiliser*, objet, bois, boit, boire, use, uses, item, drink",
    Verb.CAST: "incanter*, incantation, sortilège, pouvoir, lance un sort, lance le sort, cast, casts, spell",
    Verb.COMMAND: "ordre, ordonner*, commander*, command, commands, order",
    Verb.ACTION: "action, agis, agit, agir, act",
    Verb.REST: "repos, reposer*, dors, dort, dormir, rest, rests, sleep",
    Verb.ACTIVE: "actif, voyager*, active, travel, travels",
    Verb.ROLL: "jet, jets, roll, rolls, dice, r, fais un jet, fait un jet",
    Verb.CHECK: "test, tester*, check",
    Verb.CHALLENGE: "défier*, défi, duel, provoquer*, challenge, challenges",
    Verb.ACCEPT: "accepter*, accept, accepts",
    Verb.DECLINE: "refuser*, décliner*",
    Verb.STATUS: "état, statut, fiche, status",
    Verb.HELP: "aide, help",
    Verb.CANCEL: "annuler*, cancel, undo",
    Verb.OBJECT: "contester*, objection, object, dispute",
    Verb.PLAY: "incarner*, jouer*, play, plays",
    Verb.AWAY: "absent, absenter*, absence, away",
    Verb.BACK: "retour, de retour, reviens, revient, back",
    Verb.TACTIC: "tactique, stratégie, tactic, tactics, strategy",
    Verb.FIGHT: "combat, fight",
    Verb.RESOLVE: "résous, résout, résoudre, résouds, resolve",
    Verb.APPROVE: "valider*, approuver*, approve",
    Verb.PAUSE: "pause",
    Verb.RESUME: "reprends, reprend, reprendre, reprise, resume",
    Verb.NIGHT: "nuit, nuits, night, nights",
    Verb.END: "fin, terminer*, end",
    Verb.PENALTY: "malus, penalty",
    Verb.IMPOSE: "imposer*",
    Verb.LIFT: "retirer*, enlève, enlever*, lift",
    Verb.RULE: "arbitrer*, arbitrage, rule, ruling",
    Verb.WOUND: "blesser*, wound, hurt",
    Verb.RESTORE: "rétablis, rétablit, rétablir, restore",
    Verb.CALL: "demander*, call, call for, ask, ask for",
    Verb.TAKE: "confisquer*, confiscate, take away",
    Verb.LOOT: "butin, loot",
    Verb.AWARD: "xp, px, expérience, experience",
    Verb.CLOCK: "horloge, clock",
    Verb.GIVE: "donner*, offre, offrir, prêter*",
    Verb.PAY: "paie, paies, payer*",
    Verb.BUY: "achète, achètes, acheter*, achat",
    Verb.EQUIP: "équiper*, enfiler*, equip, equips, wear, wears, wield, wields",
    Verb.PUT_AWAY: "ranger*, déséquiper*, unequip, unequips, stow, stows, put away",
    Verb.SPEND: "dépenser*, spend, spends",
    Verb.OCCUPY: "activité, activités, activity, activities",
    Verb.INVENTORY: "inventaire, sac, bourse, inventory, inv, purse",
    Verb.SHOP: "boutique, prix, marché, shop, prices",
    Verb.DATE: "date",
}
_PRONOUNS = word_set("je j me m se s i")
# Every game needs these, so their other spellings keep their meaning.
_NEVER_TAKEN_OVER = ASIDES | {Verb.PASS, Verb.YIELD, Verb.USE, Verb.ACTION}


@dataclass(frozen=True, slots=True)
class Meaning:
    verb: str
    option: str = ""
    # The verb that this word means instead, if what follows it suits that one.
    otherwise: str = ""
    # For `!bonus`, a penalty the other way.
    reversed: bool = False
    # In `!dé 20`, the verb is the start of the dice.
    names_a_die: bool = False
    # Its items are named in English, which has other plurals.
    english: bool = False
    # The words that the GM's activity may open with, where the verb alone names it.
    stems: tuple[str, ...] = ()


_NUANCES = {
    Meaning(Verb.DEFEND, Option.PARRY): "parer*, parade, parry, parries",
    Meaning(Verb.DEFEND, Option.DODGE): "esquiver*, dodge, dodges",
    Meaning(Verb.HEAL, Option.FIRST_AID): "premiers soins, premiers secours, first aid",
    Meaning(Verb.HEAL, Option.SURGERY): "opère, opérer*, chirurgie, surgery",
    Meaning(Verb.CAST, otherwise=Verb.DRAW): "sort, sors, sortir",
    Meaning(Verb.CAST, otherwise=Verb.ROLL): "lancer*",
    Meaning(Verb.ROLL, names_a_die=True): "jet de dé, jet de dés, dé, dés, jette un dé, jeter un dé,"
    "jette le dé, jeter le dé, jette les dés, jeter les dés",
    Meaning(Verb.PENALTY, reversed=True): "bonus",
    Meaning(Verb.GIVE, english=True): "give, gives",
    Meaning(Verb.PAY, english=True): "pay, pays, discard, discards",
    Meaning(Verb.PAY, otherwise=Verb.ROLL): "jette, jettes, jeter",
    Meaning(Verb.BUY, english=True): "buy, buys",
    Meaning(Verb.OCCUPY, stems=("entrain", "train")): "entraîner*, entraînement, train, trains, training",
    Meaning(Verb.OCCUPY, stems=("trava", "work")): "travailler*, travail, work, works",
    Meaning(Verb.OCCUPY, stems=("fabri", "artisan", "craft")): "fabriquer*, artisanat, craft, crafts",
}


class Lexicon:
    def __init__(self, own_verbs: Iterable[OwnVerb], own_defences: Iterable[OwnVerb] = ()) -> None:
        own = [(Meaning(each.key), each) for each in own_verbs]
        own += [(Meaning(Verb.DEFEND, each.key), each) for each in own_defences]
        built_in = {Meaning(verb): spellings for verb, spellings in _SPELLINGS.items()} | _NUANCES
        entries = [(form, meaning) for meaning, spellings in built_in.items() for form in _forms(spellings)]
        prevailing = [(word, meaning) for meaning, each in own if each.prevails for word in each.words]
        entries = _taken_over(entries, prevailing)
        entries += [(word, meaning) for meaning, each in own for word in each.words]
        self._table, self._prevailing = Expressions(entries), Expressions(prevailing)
        self._spellings = {"".join(Words.of(form).keys): form for form, _ in reversed(entries)}
        self._folded = list(reversed(self._spellings))

    def leading(self, words: Words) -> tuple[Meaning | None, int]:
        meaning, length = self._prevailing.leading(words, _PRONOUNS)
        return (meaning, length) if meaning else self._table.leading(words, _PRONOUNS)

    def is_own(self, words: Words) -> bool:
        """Whether they open with a verb that a GM made up."""
        return self._prevailing.leading(words, _PRONOUNS)[0] is not None

    def suggestion(self, words: Words) -> str:
        """The verb that the first word nearly is, if there is one."""
        word = "".join(words.past(_PRONOUNS).keys[:1])
        if len(word) < 4:
            return ""
        slips = 1 if len(word) < 7 else 2
        nearest = process.extractOne(word, self._folded, scorer=OSA.distance, score_cutoff=slips)
        return self._spellings[nearest[0]] if nearest else ""


@lru_cache(maxsize=16)
def lexicon_with(own_verbs: tuple[OwnVerb, ...] = (), own_defences: tuple[OwnVerb, ...] = ()) -> Lexicon:
    return Lexicon(own_verbs, own_defences)


def lexicon_of(vocabulary: Vocabulary) -> Lexicon:
    return lexicon_with(vocabulary.own_verbs, vocabulary.own_defences)


def _taken_over(
    built_in: list[tuple[str, Meaning]], prevailing: list[tuple[str, Meaning]]
) -> list[tuple[str, Meaning]]:
    """With an action named `attaque`, `!frappe` and `!attack` mean it too."""
    table, heirs = Expressions(built_in), dict[Meaning, Meaning]()
    for word, meaning in prevailing:
        shadowed = table.meanings.get(Words.of(word).keys)
        if shadowed and shadowed.verb not in _NEVER_TAKEN_OVER and not shadowed.otherwise:
            heirs.setdefault(shadowed, meaning)
    return [(form, heirs.get(meaning, meaning)) for form, meaning in built_in]


def _forms(spellings: str) -> Iterator[str]:
    for spelling in map(str.strip, spellings.split(",")):
        if spelling.endswith("er*"):
            yield from (spelling[:-3] + ending for ending in ("e", "er", "es", "ez", "ent", "ons"))
        else:
            yield spelling
