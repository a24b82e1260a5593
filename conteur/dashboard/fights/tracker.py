"""A fight that has started."""

from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.errors import NotAllowed
from campaign.models import Entry
from combat import retakes
from combat.models import Encounter, Round
from combat.orders import still_awaited
from combat.state import current_fight
from conteur.access import sees_secrets
from conteur.chronicle.links import SiteLinks
from conteur.chronicle.passages import round_passage
from conteur.dashboard.actions import ActionForm, ActionPage, RowForm
from conteur.dashboard.fights.cast import AddCharacters, AddCreatures, Place
from conteur.dashboard.fights.forum_rolls import forum_rolls
from conteur.dashboard.fights.narration import Narrate, save_narration, unposted
from conteur.dashboard.fights.orders import MenuOrders, TypedOrders, received
from conteur.dashboard.fights.review import Amend, Reopen, Retake, draft_of
from conteur.dashboard.forums.obstacles import obstacle_to_reading
from conteur.dashboard.typed_text import typed_in
from referee import fights, posting, processing, reviews
from referee.orders.hints import orderless_posts
from referee.words.awaited import absence_line, awaited_line
from referee.words.wording import Wording
from rulesets.fight import Fight
from rulesets.text.standings import health

# In a larger fight, each fighter's menus are a link away: together they would list every pair.
MOST_MENUS = 12


class Undo(Retake):
    label = _("Undo this round")
    done = _("It is undone.")

    def __init__(self, action_page: ActionPage, encounter: Encounter, entry: Entry) -> None:
        super().__init__(action_page, f"undo-{entry.pk}")
        self.encounter, self.entry = encounter, entry
        if entry.kind == Entry.Kind.FIGHT_STOPPED:
            self.label, self.done = _("Take the fight up again"), _("The fight goes on.")
        if not retakes.has_orders_to_keep(encounter, entry):
            del self.fields["keep_orders"]

    def carry_out(self) -> None:
        fights.undo(self.encounter, self.entry, author=self.action_page.author, **self.cleaned_data)


class Deadline(RowForm):
    for_any_gm = True
    columns = ("deadline_days",)
    label = _("Give this long from now")

    def __init__(self, action_page: ActionPage, encounter: Encounter) -> None:
        super().__init__(action_page, f"deadline-{encounter.pk}", encounter)
        self.encounter = encounter

    def carry_out(self) -> None:
        fights.set_deadline(self.encounter, self.cleaned_data["deadline_days"])


def resolve_button(action_page: ActionPage, round_: Round, *, hold: bool = False) -> ActionForm:
    def resolve() -> None:
        fights.resolve_now(round_.encounter, round_, hold=hold)
        if not (campaign_thread := posting.thread_of(round_.encounter)).thread.forum.bot_reads:
            processing.play_by_hand(campaign_thread)
            button.done = ActionForm.done
        elif cause := obstacle_to_reading(campaign_thread.thread):
            waits = gettext("The round waits for one more read of the thread, but %(cause)s.")
            button.done = waits % {"cause": cause}

    label = gettext("Resolve, and show me the report first") if hold else gettext("Resolve now")
    done = gettext("The round is played as soon as the thread has been read once more.")
    button = action_page.press(
        f"{'preview' if hold else 'resolve'}-{round_.pk}",
        label,
        resolve,
        done,
        decisive=True,
        for_any_gm=not hold,
    )
    return button


def page(request: HttpRequest, encounter: Encounter) -> HttpResponse:
    action_page = ActionPage(request)
    try:
        if action_page.trusted:
            save_narration(action_page, encounter)
    except NotAllowed as refusal:  # The button was pressed for a page with that narration, so it waits too.
        messages.error(request, " ".join([str(refusal), gettext("Nothing was done.")]))
        context = _context(action_page, encounter) | {"typed_text": typed_in(request), "trusted": True}
        return action_page.render("fights/tracker", encounter, **context)
    return action_page.show("fights/tracker", encounter, **_context(action_page, encounter))


def _context(action_page: ActionPage, encounter: Encounter) -> dict[str, Any]:
    campaign, round_ = encounter.campaign, encounter.current_round
    secrets = sees_secrets(action_page.user, campaign)
    latest = encounter.rounds.filter(status=Round.Status.RESOLVED).latest("pk")
    fight = current_fight(round_) if round_ else latest.end
    context: dict[str, Any] = {
        "encounter": encounter,
        "campaign": campaign,
        "campaign_thread": posting.thread_of(encounter),
        "round": round_,
        "game": latest.game,
        "secrets": secrets,
        "fighters": _fighters(action_page, encounter, round_, fight, secrets),
        "latest": latest,
        "latest_passage": round_passage(
            Wording(campaign, action_page.language),
            latest,
            latest.events,
            campaign.voice(action_page.language, reveal=secrets),
        ),
        "history": SiteLinks(campaign).fight(encounter),
    }
    if round_:
        context |= _while_running(action_page, round_, fight, secrets)
        context["forum_rolls"] = forum_rolls(encounter, context["campaign_thread"])
    if secrets and not round_:
        context["unposted"] = unposted(encounter)
    if round_ and secrets:
        context |= {"narrate": Narrate(action_page, round_), "one_form": True}
        context |= _review(action_page, round_) if round_.frozen else _while_open(action_page, round_)
    if entry := retakes.undoable(encounter):
        context["undo"] = Undo(action_page, encounter, entry)
    if encounter.status == Encounter.Status.ENDED:
        closing = partial(fights.close, encounter, action_page.author)
        context["close"] = action_page.press(
            "close", gettext("Close the fight"), closing, gettext("The fight is closed.")
        )
    return context


def _while_running(
    action_page: ActionPage, round_: Round, fight: Fight[Any, Any], secrets: bool
) -> dict[str, Any]:
    encounter = round_.encounter
    if encounter.paused:
        pause = action_page.press("resume", gettext("Resume the fight"), partial(fights.resume, encounter))
    else:
        pause = action_page.press("pause", gettext("Pause the fight"), partial(fights.pause, encounter))
    pause.for_any_gm = True
    return {
        "awaited": awaited_line(Wording(encounter.campaign, action_page.language), round_),
        "received": received(action_page, round_, fight, secrets=secrets),
        "resolve": not round_.frozen and resolve_button(action_page, round_),
        "pause": pause,
        "deadline": Deadline(action_page, encounter),
        "stop": action_page.press(
            "stop",
            gettext("End the fight here"),
            partial(fights.stop, encounter, action_page.author),
            gettext("The fight has ended."),
        ),
    }


def _while_open(action_page: ActionPage, round_: Round) -> dict[str, Any]:
    return {
        "preview": resolve_button(action_page, round_, hold=True),
        "typed": TypedOrders(action_page, round_),
        "characters": AddCharacters(action_page, round_.encounter),
        "creatures": AddCreatures(action_page, round_.encounter),
    }


def _review(action_page: ActionPage, round_: Round) -> dict[str, Any]:
    unchanged = partial(reviews.amend, round_, [])
    return {
        "draft": draft_of(action_page, round_, with_narration_box=True),
        "sums": round_.encounter.campaign.voice(action_page.language, reveal=True).tell(round_.events),
        "typed": TypedOrders(action_page, round_),
        "amend": Amend(action_page, round_),
        "unamend": round_.amendments
        and action_page.press(f"unamend-{round_.pk}", gettext("Drop my changes"), unchanged),
        "reopen": Reopen(action_page, round_),
    }


def _fighters(
    action_page: ActionPage, encounter: Encounter, round_: Round | None, fight: Fight[Any, Any], secrets: bool
) -> list[dict[str, Any]]:
    """In the order in which they act."""
    game = encounter.campaign.game.under(fight.rules)
    voice = encounter.campaign.voice(action_page.language, reveal=secrets)
    cast = {each.character.key: each for each in encounter.cast()}
    awaited, rows = still_awaited(round_) if round_ and not round_.frozen else {}, []
    posts = orderless_posts(posting.thread_of(encounter), round_) if round_ and awaited else []
    orderless = {key: post for post in posts for key in post.fighters}
    words = Wording(encounter.campaign, action_page.language)
    for key, fighter in fight.fighters.items():
        known = secrets or not fighter.person.hidden
        row: dict[str, Any] = {
            "fighter": fighter,
            "participant": cast[key] if known else None,
            "initiative": game.initiative(fight, fighter) if known else None,
            "health": health(game, fighter, voice),
            "sheet": game.sheet_of(fighter) if known else None,
            "awaited": key in awaited,
            "orderless": orderless.get(key),
            "away": round_ and cast[key].character.away and absence_line(words, cast[key].character),
        }
        if secrets and round_ and not round_.frozen and fighter.standing:
            row["tactic"] = Place(action_page, encounter, cast[key])
            asked = len(fight.fighters) <= MOST_MENUS or action_page.request.GET.get("for") == key
            row["orders"] = (
                asked and game.actions(fight, fighter) and MenuOrders(action_page, round_, fight, fighter)
            )
            row["far_menu"] = not asked
        rows.append(row)
    ranks = {key: rank for rank, key in enumerate(game.order_of_play(fight))}
    return sorted(
        rows,
        key=lambda row: (
            ranks.get(row["fighter"].id, len(ranks)),
            -(row["initiative"] or 0),
            fight.sides.index(row["fighter"].side),
        ),
    )
