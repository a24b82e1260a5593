"""The demo's Telvalto campaign: three weeks on the road, up to a fight that waits for one player."""

from campaign import injuries, log
from campaign.models import Character
from conteur.demo.driver import GM, Sides
from conteur.demo.story import Story
from referee.models import CampaignThread
from referee.unit_of_work import unit_of_work
from rulesets.downtime.records import Lists

NAME = "Les Marches de l'Est"
PLAYER = "Aldric"
ORDER = "!attaque Gobelin"
NEWCOMER = "Perrine"
NEWCOMERS_POST = """Nom : Torvald
PV : 24
Force : 2
Corps à corps : 4
Arme : épieu (1d8)
Inventaire : 1 corde, 3 torches
Description : Un passeur taciturne, qui connaît chaque gué de la rivière.
!incarne Torvald"""

SWORD = {"name": "épée longue", "damage": "1d8", "grade": "professional", "critical": "bleed"}
AXE = {"name": "hache", "damage": "1d10", "hands": 2, "grade": "brute", "critical": "knockdown"}
DAGGER = {"name": "dague", "damage": "1d4", "critical": "bleed"}
FANGS = {"name": "crocs", "damage": "1d6", "critical": "bleed"}
KNIFE = {"name": "coutelas", "damage": "1d6"}
CLUB = {"name": "massue", "damage": "1d8", "critical": "stun"}
PELT = {"belongings": [{"name": "peau de loup"}]}
LISTS = {
    "currency": "écus",
    "items": [
        {"name": "torche", "price": 1},
        {"name": "corde", "price": 2},
        {"name": "baume", "healing": "1d4+1", "doses": 2, "price": 8},
        {"name": "bottes de chasse", "bonus": 2, "applies_to": "discrétion, pistage", "price": 12},
    ],
    "conditions": [{"name": "empoisonné", "toll": "1d4", "each": "night", "days": 3}],
    "activities": [
        {"name": "travail à la forge", "days": 3, "money": 9},
        {"name": "entraînement", "days": 5, "xp": 10, "restful": True},
    ],
}
MONTHS = "Givrelune 30\nDégel 30\nSemailles 30\nMoisson 30\nBrumelune 30\nLongue-Nuit 1"


def tell(story: Story) -> CampaignThread:
    """Returns the thread of the fight under way."""
    aldric = story.character(
        PLAYER,
        {"max_hp": 26, "force": 3, "dexterity": 1, "skills": {"melee": 7, "dodge": 4}, "weapons": [SWORD]},
        gender="m",
    )
    thorgrim = story.character(
        "Thorgrim",
        {"max_hp": 32, "force": 4, "skills": {"melee": 5, "dodge": 1, "vigour": 5}, "weapons": [AXE]},
        gender="m",
    )
    eloise = story.character(
        "Éloïse",
        {
            "max_hp": 22,
            "dexterity": 3,
            "skills": {"melee": 3, "dodge": 5, "first_aid": 6},
            "weapons": [DAGGER],
        },
        gender="f",
    )
    with unit_of_work(campaign := story.campaign):
        campaign.lists = Lists.model_validate(LISTS)
        campaign.months, campaign.first_date, campaign.era = MONTHS, "20 Givrelune 412", "des Marches"
        campaign.save()
    _the_road(story, aldric, thorgrim, eloise)
    return _the_bridge(story, aldric, thorgrim, eloise)


def _the_road(story: Story, aldric: Character, thorgrim: Character, eloise: Character) -> None:
    road = story.open_thread(
        "Sur la route de l'Est",
        "Trois voyageurs quittent Valbrume à l'aube. La neige tient encore aux talus.",
        takes_nights=True,
    )
    wolf = story.creature(
        "Loup", {"max_hp": 11, "force": 1, "skills": {"melee": 4, "dodge": 2}, "weapons": [FANGS]} | PELT
    )
    log.add_note(
        story.campaign,
        "La compagnie quitte Valbrume, avec une lettre pour le gardien du Vieux Pont.",
        author=GM,
    )
    story.nights(road, 2)
    sides: Sides = {"La compagnie": {aldric: 1, thorgrim: 1, eloise: 1}, "La meute": {wolf: 3}}
    story.fight_out(road, "Les loups du gué", sides, "Des yeux s'allument entre les saules. La meute a faim.")
    story.play(road, GM, "Le silence retombe sur le gué.\n!butin tous\n!xp tous 40 : la meute")
    story.nights(road, 7)
    log.add_note(
        story.campaign, "Halte à l'auberge du Héron. On y parle de gobelins sur la rivière.", author=GM
    )
    _the_inn(story, road, aldric, thorgrim, eloise)
    story.duel(
        road, thorgrim, aldric, "Thorgrim prétend avoir tué plus de loups. Il faut en avoir le cœur net."
    )
    story.nights(road, 6)
    wound = "Un piège à loups, caché sous les feuilles"
    with unit_of_work(story.campaign):
        injuries.add(eloise, "hp", 4, author=GM, description=wound, place="leg")
        injuries.add(eloise, "bleeding", author=GM, description=wound, place="leg")
    story.play(road, eloise.name, "Éloïse serre les dents et s'adosse à un hêtre. « Partez devant. »\n!repos")


def _the_inn(
    story: Story, road: CampaignThread, aldric: Character, thorgrim: Character, eloise: Character
) -> None:
    for who, text in (
        (
            GM,
            "L'aubergiste paie la prime, et un colporteur ouvre sa malle.\n!donne 15 écus à tous : la prime",
        ),
        (aldric.name, "Aldric tâte le cuir.\n!achète des bottes de chasse\n!équipe bottes\n!s'entraîne"),
        (eloise.name, "!achète 1 baume et 2 torches\n!donne le baume à Aldric\n!repos 5 jours à l'auberge"),
        (thorgrim.name, "Le forgeron manque de bras.\n!travaille\n!dépense 30 XP : vigueur +1"),
        (GM, f"!arbitre {thorgrim.name} oui\nLa nuit, on a rôdé près de l'écurie.\n!demande pistage 12"),
        (aldric.name, "Aldric s'accroupit dans la boue.\n!test"),
        (GM, "Les deux autres le rejoignent.\n!résous"),
    ):
        story.play(road, who, text)
    story.nights(road, 5)
    story.play(road, NEWCOMER, NEWCOMERS_POST)


def _the_bridge(story: Story, aldric: Character, thorgrim: Character, eloise: Character) -> CampaignThread:
    bridge = story.open_thread(
        "L'embuscade du Vieux Pont",
        f"{eloise.name} est restée au camp. Dans la brume, quelque chose ricane sous l'arche.",
    )
    goblin = story.creature("Gobelin", {"max_hp": 24, "skills": {"melee": 3, "dodge": 2}, "weapons": [KNIFE]})
    ogre = story.creature("Ogre", {"max_hp": 45, "force": 2, "skills": {"melee": 2}, "weapons": [CLUB]})
    sides: Sides = {"La compagnie": {aldric: 1, thorgrim: 1}, "Les pillards": {goblin: 1, ogre: 1}}
    story.begin(
        bridge,
        "L'embuscade du Vieux Pont",
        sides,
        "Ils sont deux, et barrent le passage.",
        deadline_days=7,
        luck="32",
    )
    story.play(
        bridge, thorgrim.name, "Thorgrim crache dans ses mains. « Le gros est pour moi. »\n!attaque Ogre"
    )
    story.play(bridge, aldric.name, f"Aldric s'avance, l'épée basse.\n{ORDER}")
    story.play(
        bridge, thorgrim.name, "La hache repart, plus haut cette fois. « À toi, Aldric ! »\n!attaque Ogre"
    )
    return bridge
