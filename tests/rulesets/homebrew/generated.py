"""Games that are valid by construction, and posts for them, from a seeded generator."""

from rulesets.homebrew import file

STATS, DICE_STATS = ("force", "sang froid", "dérivée"), ("arme",)
GAUGES, CONDITIONS = ("Bouclier", "PV", "Mana"), ("brûlé", "sonné", "béni")
ACTIONS = ("attaque", "coup de grâce", "soin", "jet de pierre")
_PLAIN = ["force", "sang_froid", "round", "brûlé", "béni"]
_OWN = [*_PLAIN, "dérivée", "PV", "PV.max", "Mana", "Bouclier.max", "esquive"]
_BOTH = [*_OWN, *(f"cible.{each}" for each in _OWN)]


def formula(rng, names, *, dice, depth=3):
    def part(with_dice=dice):
        return formula(rng, names, dice=with_dice, depth=depth - 1)

    kind = rng.random() if depth else 0
    if kind < 0.4:
        numbers = ["0", "1", "2", "3", "7", "1.5", "1d6", "2d4", "arme", "destin"][: 10 if dice else 6]
        return rng.choice(numbers if rng.random() < 0.5 or not names else names)
    if kind < 0.7:
        return f"({part()}) {rng.choice(['+', '-', '*', '/', '+', '=', '<', '>=', 'et', 'or'])} ({part()})"
    if kind < 0.85 or not dice:
        shapes = ["min({}; {})", "max({}; {})", "-({})", "non ({})", "ceil({})", "abs({})"]
        shapes += [f"si({part(False)}; {{}}; {{}})", "choix({}; 1; {})"]
        return rng.choice(shapes).format(part(), part())
    count = rng.choice(["3", f"(min({part()}; 9))", f"(40 * {rng.choice(names or ['1'])})"])
    return f"{count}d{rng.choice([2, 6, 20])}" + "".join(
        rng.choice(["", "", each]) for each in (rng.choice(["!", "!p"]), rng.choice(["kh2", "kl1"]), ">=2")
    )


def rule(rng, given=()):
    names, rolls = [*_BOTH, *given], []
    for name in ("un", "deux")[: rng.randrange(3)]:
        rolls.append({"name": name, "formula": formula(rng, names, dice=True)})
        names.append(name)

    def effects():
        return [_effect(rng, names) for _ in range(rng.randrange(3))]

    outcomes = [
        {"name": f"issue {n}", "when": formula(rng, names, dice=False), "effects": effects()}
        for n in range(rng.randrange(3))
    ]
    return {"rolls": rolls, "outcomes": outcomes, "effects": effects()}


def _effect(rng, names):
    size, on = formula(rng, names, dice=True, depth=2), rng.choice(["target", "target", "self"])
    change = rng.choice(["lose", "lose", "gain", "give", "lift"])
    if change in ("lose", "gain"):
        return {change: rng.choice(GAUGES), "by": size, "on": on}
    length = rng.choice([{}, {"turns": size}, {"days": size}]) if change == "give" else {}
    return {change: rng.choice(CONDITIONS), "on": on, **length}


def _action(rng, name):
    amount = {"amount": {"name": "dose", "max": "3"}} if rng.random() < 0.2 else {}
    limits = {
        "cost": {"Mana": formula(rng, _OWN, dice=False, depth=1)},
        "needs": formula(rng, _OWN, dice=False, depth=1),
        "cooldown": 1,
        "per_fight": 2,
    }
    target = rng.choice(["enemy", "enemy", "ally", "self", "enemies", "allies"])
    chosen = {key: value for key, value in limits.items() if rng.random() < 0.2}
    return {"name": name, "target": target, **amount, **chosen, **rule(rng, ["dose"] * bool(amount))}


def game_text(rng):
    tables = {
        "name": "Au hasard",
        "pace": rng.choice(["round", "post"]),
        "initiative": rng.choice(["1d6", "force / 2", "0"]),
        "stats": {"force": 2, "sang froid": 0.5, "dérivée": formula(rng, _PLAIN, dice=False), "arme": "1d6!"},
        "gauge": [
            {"name": "Bouclier", "max": formula(rng, _PLAIN, dice=False, depth=1), "overflow": "PV"},
            {"name": "PV", "max": rng.choice(["12", "10 + force", "14 - round"]), "vital": True},
            {"name": "Mana", "max": rng.choice(["6", "PV / 2"]), "start": "3"},
        ],
        "condition": [
            {"name": "brûlé", "each_turn": rule(rng), "each_night": rule(rng)},
            {"name": "sonné", "blocks": True},
            {"name": "béni", "stats": {"force": rng.choice([3, -4, 0.5])}},
        ],
        "defence": [{"name": "parade"}, {"name": "esquive", "stats": {"force": 1}}],
        "die": [{"name": "destin", "faces": [{"says": "{who}"}, {"says": "{target}", "weight": 2}]}],
        "action": [_action(rng, name) for name in ACTIONS],
        **{part: rule(rng) for part in ("each_turn", "rest", "active") if rng.random() < 0.5},
        "victory": rng.choice([{}, {}, {"out": "Mana = 0"}, {"wins": "béni"}, {"rounds": 3, "score": "PV"}]),
    }
    return file.written(file.defined(tables))


def post(rng, names):
    verb = rng.choice([*ACTIONS * 4, "passe", "esquive", "fuis", "action danse", "n'importe quoi"])
    return f"!{verb} {rng.choice(['', '', '', '2'])} {rng.choice(['', *names])}"
