from combat.models.encounter import Encounter, Participant
from combat.models.round import Round, Submission

__all__ = ["Encounter", "Participant", "Round", "Submission"]
