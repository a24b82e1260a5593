"""The name of a part that is being added."""

from typing import Any

from django.utils.translation import gettext

from conteur.dashboard.builder.parts.addresses import key_named
from conteur.dashboard.builder.parts.boxes.inputs import Text
from conteur.dashboard.builder.parts.boxes.names import Names
from conteur.dashboard.builder.parts.boxes.own_names import objection_to
from conteur.dashboard.builder.parts.kinds import Listed
from rulesets.homebrew import file
from rulesets.homebrew.description.namesakes import taken_by
from rulesets.homebrew.faults import FaultyGame


class NewName(Text):
    """It is checked here: of two namesakes, the game would blame the later in the file, or keep one stat."""

    def __init__(self, listed: Listed, names: Names) -> None:
        super().__init__(gettext("Its name"), autocapitalize="none", autocomplete="off")
        self.listed, self.names = listed, names

    def value(self) -> Any:
        try:
            (name,) = file.defined({"name": "-", "stats": {self.text: "0"}}).stats
        except FaultyGame as faulty:
            self.faults.append(faulty.faults[0].cause)
            return self.text
        if key := key_named(self.names.system, self.listed, name):
            self.faults.append(taken_by(self.listed.kind, self.listed.among(self.names.system)[key].name))
        # Formulas never name an action.
        elif self.listed.kind != "action" and (objection := objection_to(name, self.names, set())):
            self.faults.append(objection)
        return name
