"""A GM at the builder's forms, who picks options by their French labels and counts what it takes."""

from django.urls import reverse

from conteur.dashboard.builder.games import own_rules
from rulesets.homebrew import file
from tests.factories import SeatFactory
from tests.visitor import Visitor, values_of


class Author(Visitor):
    """An input is named by its place in the part: `rolls-0-name`."""

    def __init__(self, campaign, language="fr", **seat):
        super().__init__(SeatFactory(campaign=campaign, **seat).user, language)
        self.campaign, self.pages, self.formulas = campaign, 0, 0

    def _take(self, response, status):
        super()._take(response, status)
        form = self.page.select_one("form.game-form")
        self.entered = values_of(form) if form else {}
        self.pages += 1

    @property
    def system(self):
        self.campaign.refresh_from_db()
        return own_rules(self.campaign).system

    @property
    def game(self):
        return file.tables_of(self.system.definition)

    def has(self, text):
        """Gives the campaign that game, as an upload would."""
        self.campaign.rules = own_rules(self.campaign).model_copy(update={"file": text})
        self.campaign.save()
        return self

    def at(self, route, *arguments):
        return self.open(reverse(f"admin:{route}", args=[self.campaign.pk, *arguments]))

    def control(self, place):
        control = self.page.find(attrs={"name": f"part-{place}"})
        assert control, f"no input {place}"
        return control

    def shown(self, place):
        control = self.control(place)
        return control.select_one("[selected]").text if control.name == "select" else control["value"]

    def options(self, place):
        return {" ".join(each.text.split()): each["value"] for each in self.control(place).select("option")}

    def type(self, place, text):
        assert self.control(place).name != "select"
        self.entered[f"part-{place}"] = [text]
        return self

    def tick(self, place):
        return self.type(place, "on")

    def choose(self, place, label):
        self.entered[f"part-{place}"] = [self.options(place)[label]]
        return self

    def terms(self, place, *words):
        """`"1d6", "+", "force"`: a sign, a name from the menu, or else what is typed."""
        for rank, (sign, word) in enumerate(zip((None, *words[1::2]), words[::2], strict=True)):
            term = f"{place}-{rank}"
            if sign:
                self.choose(f"{term}-op", sign)
            if word[0].isdigit():
                self.entered[f"part-{term}-what"] = ["#typed"]
                self.type(f"{term}-typed", word)
            else:
                self.choose(f"{term}-what", word)
        return self

    def amount(self, place, *words):
        return self.terms(f"{place}-menus", *words)

    def depending(self, place, on, values):
        term = f"{place}-menus-0"
        return self.choose(f"{term}-what", "selon").terms(f"{term}-by", on).type(f"{term}-values", values)

    def compare(self, place, join, left, comparison, right=(), rank=0):
        clause = f"{place}-menus-{rank}"
        self.choose(f"{clause}-join", join).terms(f"{clause}-left", *left).choose(f"{clause}-is", comparison)
        return self.terms(f"{clause}-right", *right) if right else self

    def write(self, place, formula, switch="what"):
        self.formulas += 1
        return self.choose(f"{place}-menus-0-{switch}", "écrire plutôt une formule").type(
            f"{place}-written", formula
        )

    def step(self, step, place, rank=0):
        value = f"{step} part-{place} {rank}"
        assert self.page.find("button", value=value), f"no button {value}"
        return self.send(self.entered | {"_step": value})

    def add(self, place):
        return self.step("add", place)

    def submit(self, label=None):
        button = self.button(label) if label else {}
        return self.send(self.entered | ({button["name"]: button["value"]} if label else {}))

    def save(self, label=None):
        self.submit(label)
        assert not (faults := self.page.select_one("#faults")), faults.text
        return self

    @property
    def faults(self):
        """By the input, or the formula, at which each is shown."""
        shown = self.page.select(".fault")
        return {each["id"][len("part-") : -len("-fault")]: " ".join(each.text.split()) for each in shown}
