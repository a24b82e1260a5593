"""What a forum's notice means, where only its wording tells. French and English are known."""

import re

from forumsync.errors import ForumError, Trouble

_TOO_LONG = (
    r"too long|trop long|too many char|trop de caractères|maximum number of (?:allowed )?char"
    r"|nombre maxim(?:al|um) de caractères|(?:longueur|length).{0,30}(?:dépasse|exceeds)"
    r"|(?:limited to|limitée? à) [0-9][0-9\s,.]{0,9}(?:char|caract)"
)
# What is wrong with a post's own text. phpBB names a forbidden tag, in any language.
_FAULTS = {
    Trouble.TOO_LONG: _TOO_LONG,
    Trouble.FONT_SIZE: r"\[size\]|\bfonts?\b.{0,40}size|\bpolices?\b.{0,40}taille|taille.{0,20}\bpolice",
    Trouble.TOO_SHORT: (
        r"too short|trop court|too few char|(?:pas assez|trop peu) de caractères"
        r"|(?:at least|au moins|minimum(?: of| de)?) [0-9][0-9\s,.]{0,9}(?:char|caract)"
        r"|(?:minimum number of|nombre minim(?:al|um) de) (?:char|caract)"
    ),
    Trouble.LINKS: (
        r"\[url\]|(?:too many|external|post(?:ing)?) (?:urls|links)|liens externes"
        r"|(?:trop|poster|publier) d(?:es? |['’])(?:liens|url)"
        r"|\b(?:put|post|include|mettre|insérer|inclure)\b.{0,20}\b(?:links?|liens?)\b"
    ),
    Trouble.BBCODE: r"bbcode",
}
_WORDINGS = {
    Trouble.BOARD_CLOSED: (
        r"maintenance|mantenimiento|manutenção|manutenzione|wartung|en travaux"
        r"|(?:board|forum|site|service|serveu?r).{0,30}(?:unavailable|indisponible|construction|offline)"
        r"|(?:temporarily|temporairement|momentanément) (?:unavailable|closed|indisponible|fermé)"
        r"|be (?:right )?back|(?:revenons|de retour) (?:très )?(?:bientôt|vite)|mise à jour en cours"
        r"|board is currently closed|forum est actuellement fermé"
    ),
    Trouble.LOCKED: (
        r"verrouillé|\blocked|closed by a moderator|either the forum is closed|fermée? par un modérateur"
    ),
    Trouble.FLOOD: (
        r"flood|so soon after|patienter|(?:si|aussi|trop) ?(?:tôt|vite|rapidement)|si peu de temps"
        r"|too quickly|daily post limit"
    ),
    Trouble.STALE_FORM: (
        r"form (?:was invalid|has expired)|envoi du formulaire|formulaire.{0,30}(?:expir|valid|incorrect)"
        r"|authorization code mismatch"
    ),
    Trouble.POSTED_MEANWHILE: r"new (?:message|post) (?:was|has been)|nouveau message a été",
    Trouble.TOO_LONG: _TOO_LONG,
    Trouble.REFUSED: r"characters|caractères|bbcode",
    Trouble.MISSING_TOPIC: r"does not exist|n['’]existe pas|introuvable",
    Trouble.FORBIDDEN: (
        r"not authori[sz]ed|sorry, but only|you cannot|pas autorisé|mais seuls|vous ne pouvez pas"
        r"|not have permission|privileges are currently suspended|pas la permission"
    ),
}
# Looked for before any other wording: a ban comes with a moderator's own words.
_BARRIERS = {
    Trouble.BANNED: (
        r"vous (?:avez été|êtes) (?:\w+ )?(?:banni|exclu)\S* (?:\w+ ){0,3}forum"
        r"|you (?:have been|are) (?:\w+ )?banned from (?:\w+ )?(?:board|forum)"
        r"|but you are banned\.|forum account is currently banned"
    ),
    Trouble.PASSWORD_EXPIRED: r"mot de passe a expiré|password has expired",
}
_PASSWORD = re.compile(
    r"passw|mot de passe|identifiant|contraseña|senha|palavra.passe|wachtwoord|parol|hasło|şifre|парол",
    re.IGNORECASE,
)
_BBCODE_OFF = re.compile(r"bbcode\s+(?:is|est)\s+(?:off|désactivé)", re.IGNORECASE)
_HTML_OFF = re.compile(r"html\s+(?:is|est)\s+(?:off|désactivé)", re.IGNORECASE)
_SECONDS = re.compile(r"\b([0-9]{1,6})\s+(?:more )?second")


def says_locked(text: str) -> bool:
    return re.search(_WORDINGS[Trouble.LOCKED], text, re.IGNORECASE) is not None


def says_closed(text: str) -> bool:
    return re.search(_WORDINGS[Trouble.BOARD_CLOSED], text, re.IGNORECASE) is not None


def says_bbcode_is_off(text: str) -> bool:
    return _BBCODE_OFF.search(text) is not None


def says_html_is_off(text: str) -> bool:
    return _HTML_OFF.search(text) is not None


def speaks_of_a_password(text: str) -> bool:
    return _PASSWORD.search(text) is not None


def barrier_in(notice: str) -> ForumError | None:
    codes = (code for code, wording in _BARRIERS.items() if re.search(wording, notice, re.IGNORECASE))
    return next((ForumError(code, notice) for code in codes), None)


def explain(notice: str, otherwise: Trouble) -> ForumError:
    for code, wording in _WORDINGS.items():
        if re.search(wording, notice, re.IGNORECASE):
            wait = _SECONDS.search(notice) if code is Trouble.FLOOD else None
            return ForumError(code, notice, int(wait[1]) if wait else 0)
    return ForumError(otherwise, notice)


def explain_answer(notice: str, otherwise: Trouble) -> ForumError:
    """For the answer to a reply, which may also find fault with its text."""
    for code, wording in _FAULTS.items():
        if re.search(wording, notice, re.IGNORECASE):
            return ForumError(code, notice)
    return explain(notice, otherwise)


def explain_form_error(notice: str) -> ForumError:
    """The reply form came back, so the topic is there and the bot may reply, whatever the wording."""
    error = explain_answer(notice, Trouble.REFUSED if notice else Trouble.POSTED_MEANWHILE)
    misread = error.code in (Trouble.MISSING_TOPIC, Trouble.FORBIDDEN)
    return ForumError(Trouble.REFUSED, notice) if misread else error
