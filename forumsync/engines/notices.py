"""What a forum's notice means, where only its wording tells. French and English are known."""

import re

from forumsync.errors import ForumError, Trouble

_WORDINGS = {
    Trouble.LOCKED: r"verrouillé|\blocked",
    Trouble.FLOOD: r"flood|so soon after|patienter|(?:si|aussi|trop) (?:tôt|vite|rapidement)|si peu de temps",
    Trouble.STALE_FORM: r"form was invalid|form has expired|envoi du formulaire|formulaire.{0,30}(?:expir|valide)",
    Trouble.POSTED_MEANWHILE: r"new (?:message|post) (?:was|has been)|nouveau message a été",
    Trouble.REFUSED: r"too long|trop long|characters|caractères|bbcode",
    Trouble.MISSING_TOPIC: r"does not exist|n['’]existe pas|introuvable",
    Trouble.FORBIDDEN: r"not authori[sz]ed|sorry, but only|you cannot|pas autorisé|mais seuls|vous ne pouvez pas",
}
_SECONDS = re.compile(r"\b([0-9]{1,6})\s+second")


def explain(notice: str, otherwise: Trouble) -> ForumError:
    for code, wording in _WORDINGS.items():
        if re.search(wording, notice, re.IGNORECASE):
            wait = _SECONDS.search(notice) if code is Trouble.FLOOD else None
            return ForumError(code, notice, int(wait[1]) if wait else 0)
    return ForumError(otherwise, notice)
