"""The common nouns by which a GM names a creature or a nameless character, in the singular."""

from rulesets.text.spelling import fold


def _words(listed: str) -> frozenset[str]:
    return frozenset(fold(listed).split())


FRENCH_MASCULINE = _words(
    """
    aigle alligator ange apprenti arbalétrier arbre archer assaillant assassin automate bandit baron basilic
    berger berserker bélier bison bouc bourreau braconnier brigand bûcheron bœuf cadavre cambrioleur canard
    cavalier centaure cerf chacal chaman champignon champion charognard chasseur chat cheval chevalier chien
    clerc cobra cochon colosse commandant comte contrebandier coq corbeau corsaire coupe-jarret crabe
    crapaud crocodile cyclope démon diable diablotin djinn dogue dragon dragonnet drake droïde drone duc
    ennemi ensorceleur ent espion esprit éclaireur écuyer élémentaire éléphant épouvantail fantassin fantôme
    farfadet faucon faune fauve fermier feu flibustier forban forgeron frelon gardien gendarme geôlier géant
    gladiateur gnoll gobelin golem gorille griffon guerrier guetteur hérétique hibou hibours hippogriffe
    hobgobelin homme hors-la-loi huorn inconnu inquisiteur insecte kobold kraken lancier lapin légionnaire
    léopard lézard lieutenant limier limon lion loup lutin lycanthrope lynx magicien malandrin malfrat
    mammouth mannequin maraudeur marchand marin mastiff matelot mendiant meneur milicien mille-pattes
    mimique minotaure moine molosse monstre mort mouton mutant nain nazgûl nécromancien nécromant ogre
    oiseau oliphant ouargue ours paladin passeur patrouilleur paysan péager pillard piquier poisson policier
    poulpe prédateur prêtre prince prisonnier rat renard renégat requin revenant robot roi rôdeur ruffian
    sanglier satyre sbire scarabée scorpion seigneur sergent serpent serviteur shaman singe soldat sorcier
    soudard spadassin spectre squelette taureau templier tentacule tigre tireur titan traqueur truand tueur
    uruk vagabond vautour ver vétéran vigile villageois voleur voyageur voyou warg worg yéti
    """
)
FRENCH_FEMININE = _words(
    """
    abeille abomination amazone apparition araignée archère armure banshee bête brute cavalière chasseuse
    chauve-souris chèvre chienne chimère chose cocatrix créature démone dragonne dryade ensorceleuse entité
    espionne éclaireuse femme fée fourmi gardienne gargouille gelée géante gobeline gorgone goule grenouille
    guenaude guerrière guêpe harpie horde horreur hydre hyène inconnue jument larve liche licorne limace
    lionne louve machine magicienne mante manticore marchande meute méduse momie naine nécromancienne nuée
    nymphe ogresse ombre ourse panthère patrouille paysanne pieuvre plante poule prêtresse princesse recrue
    reine rôdeuse sangsue sentinelle silhouette sirène sorcière souris statue succube tarentule tigresse
    tourelle vase villageoise vipère voleuse vouivre wyverne
    """
)
# These take the gender that the GM gave.
FRENCH_EITHER = _words(
    """
    acolyte adepte adversaire alchimiste archimage aubergiste barbare barde capitaine chamane chef cultiste
    demi-elfe demi-orque disciple drow druide duelliste elfe enfant ermite esclave fanatique garde gnome
    hobbit mage mercenaire ninja orc ork orque pirate sauvage troll vampire zombi zombie
    """
)
FRENCH_ADJECTIVES = _words(
    """
    affamé affamée alpha ancien ancienne blanc blanche enragé enragée fou garou grand grande gris grise gros
    grosse hai haut haute jeune noir noire petit petite rouge sombre vert verte vieil vieille vieux vivant
    """
)
ENGLISH = _words(
    """
    abomination acolyte ape apprentice archer assassin bandit banshee barbarian bard basilisk bat bear beast
    beetle berserker boar bodyguard boss brigand brute bugbear bull captain cat centaur centipede champion
    chief chieftain chimera cleric crab creature crocodile crow cultist cyclops demon devil dog dragon droid
    drone druid dummy dwarf eagle elemental elf enemy gargoyle ghost ghoul giant gnoll gnome goblin golem
    gorgon griffin guard guardian hag harpy hellhound henchman highwayman hobgoblin horror horse hound hydra
    hyena imp innkeeper keeper king knight kobold kraken leader lich lion lizard lizardman mage man
    manticore marauder mastiff mercenary merchant mimic minion minotaur monk monster mummy mutant
    necromancer ogre ooze orc outlaw owlbear paladin panther peasant pirate priest priestess queen raider
    ranger rat robber robot rogue ruffian sailor scorpion scout sentinel sentry sergeant serpent shaman
    shark skeleton slime smuggler snake soldier sorcerer sorceress spearman specter spectre spider spirit
    spy stranger swarm swordsman thief thug tiger toad treant troll vampire veteran villager viper warg
    warlock warlord warrior wasp watchman werewolf wight witch wizard wolf woman worm wraith wyvern yeti
    zombie
    """
)
ENGLISH_ADJECTIVES = _words(
    """
    alpha ancient big black cave dark dire elder fire forest frost gray great green grey hill huge ice large
    little mad old red sea shadow small stone swamp toll undead war white wild young
    """
)
