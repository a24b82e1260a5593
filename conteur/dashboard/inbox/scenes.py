"""What waits for the GM between fights: newcomers, experience to spend, loot, and checks."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign import downtime
from campaign.errors import NotAllowed
from campaign.models import Entry
from combat.models import Encounter
from conteur.access import trusted_campaigns
from conteur.chronicle.facts import sheet_facts
from conteur.chronicle.links import on_the_web
from conteur.dashboard.actions import ActionForm, ActionPage, page_of, store
from conteur.dashboard.inbox.item import Campaigns, Item, one_by_one
from conteur.dashboard.scenes.forms import LotsField, SceneForm
from conteur.schema_forms import differences
from conteur.sheets import newcomers as posted_sheets
from referee import checks, loot, newcomers, nights, posting
from referee.models import CalledCheck, Notice
from referee.unit_of_work import UnitOfWork
from rulesets.downtime import listing
from rulesets.orders.keys import Verb
from rulesets.orders.model import Order, Ruling
from rulesets.phrases import Term


class HandOut(SceneForm):
    label = _("Hand out the loot")

    def __init__(self, action_page: ActionPage, encounter: Encounter) -> None:
        self.slug, self.encounter = f"loot-{encounter.pk}", encounter
        super().__init__(action_page, encounter.campaign)
        self.initial["campaign_thread"] = posting.thread_of(encounter)
        self.initial["who"] = list(
            encounter.participants.filter(character__npc=False).values_list("character", flat=True)
        )

    def add_fields(self) -> None:
        hint = gettext("Leave empty for all of it. Those ticked share it evenly.")
        self.fields["lots"] = LotsField(self.campaign, label=gettext("What"), help_text=hint, required=False)

    def play(self, work: UnitOfWork, keys: tuple[str, ...]) -> Iterable[Entry]:
        order = Order(Verb.LOOT, targets=keys, lots=self.cleaned_data["lots"])
        return [loot.hand_out(self.encounter, order, self.action_page.author)]


def requests(action_page: ActionPage, campaigns: Campaigns) -> Iterator[Item]:
    pending = Notice.objects.filter(campaign__in=campaigns, settled=False, kind__in=ITEMS)
    pending = pending.filter(campaign__in=trusted_campaigns(action_page.user))
    return one_by_one(
        pending.select_related("campaign"), lambda notice: ITEMS[notice.kind](action_page, notice)
    )


def called_checks(action_page: ActionPage, campaigns: Campaigns) -> Iterator[Item]:
    awaited = CalledCheck.objects.filter(campaign_thread__campaign__in=campaigns, answer=None)
    calls = Entry.objects.filter(pk__in=awaited.values("call")).select_related("campaign")
    return one_by_one(calls, partial(_called_check, action_page))


def _called_check(action_page: ActionPage, call: Entry) -> Item:
    awaited = list(call.called_checks.filter(answer=None).select_related("character"))
    voice, stop = (
        call.campaign.voice(action_page.language),
        partial(checks.stop_waiting, call, action_page.author),
    )
    names = voice.join([each.character.name for each in awaited])
    return Item(
        f"call-{call.pk}",
        call.campaign,
        gettext("A check is awaited: %(skill)s") % {"skill": voice.word(Term(awaited[0].order.thing))},
        [gettext("Still to roll: %(names)s.") % {"names": names}],
        [
            action_page.press(
                f"roll-rest-{call.pk}", gettext("Roll for them"), partial(stop, rolling=True), ActionForm.done
            ),
            action_page.press(
                f"drop-call-{call.pk}", gettext("Stop waiting"), partial(stop, rolling=False), ActionForm.done
            ),
        ],
    )


def _newcomer(action_page: ActionPage, notice: Notice) -> Item:
    campaign, newcomer = notice.campaign, posted_sheets.read(notice)
    character, sheet, voice = newcomer.character, newcomer.sheet, campaign.voice(action_page.language)
    lines = [*newcomer.faults] if newcomer.version else [gettext("No sheet was found in the post.")]
    lines += filter(None, [character.description])
    if sheet and (owned := [*listing.purse(sheet, campaign.lists), *listing.belongings(sheet)]):
        lines.append(gettext("Inventory: %(items)s.") % {"items": ", ".join(map(voice, owned))})

    def accept() -> str:
        accepted = posted_sheets.accept(notice, newcomer, action_page.author)
        return "" if sheet else page_of(accepted)

    label = gettext("Accept this character") if sheet else gettext("Accept, and fill in the sheet myself")
    refuse = partial(newcomers.turn_down, notice)
    return Item(
        f"notice-{notice.pk}",
        campaign,
        gettext("%(name)s brings a new character: %(character)s")
        % {"name": character.player_name, "character": character},
        lines,
        [
            action_page.press(
                f"accept-{notice.pk}-{newcomer.version}", label, accept, ActionForm.done, main=True
            ),
            action_page.press(f"refuse-{notice.pk}", gettext("Refuse"), refuse, ActionForm.done),
        ],
        post_link(notice),
        template="newcomer",
        more={
            "facts": sheet and sheet_facts(campaign.game, sheet, voice, character.person),
            "remarks": newcomer.remarks,
        },
    )


def _spending(action_page: ActionPage, notice: Notice) -> Item:
    campaign, order, voice = notice.campaign, notice.order, notice.campaign.voice(action_page.language)
    rule = partial(nights.rule, notice, author=action_page.author)
    actions = [
        action_page.press(
            f"refuse-{notice.pk}", gettext("Refuse"), partial(rule, Ruling(denied=True)), ActionForm.done
        )
    ]
    try:
        [character], outcome = downtime.try_deal(
            campaign, order, [Order(Verb.RULE, target=order.actor, ruling=Ruling())]
        )
    except NotAllowed as refusal:
        lines = [str(refusal)]
    else:
        after = campaign.game.sheet_of(outcome.fight.fighters[character.key])
        lines = differences(campaign.game.sheet_schema, character.sheet, after, voice)
        lines = lines or [gettext("This names nothing on the sheet: only the experience will be taken.")]
        lines.append(
            gettext("Experience: %(before)d → %(after)d")
            % {"before": character.sheet.xp_left, "after": after.xp_left}
        )
        approve = action_page.press(
            f"approve-{notice.pk}", gettext("Approve"), partial(rule, Ruling()), ActionForm.done, main=True
        )
        actions.insert(0, approve)
    values = {"name": notice.character, "amount": order.number, "purpose": order.text}
    title = gettext("%(name)s asks to spend %(amount)s XP: %(purpose)s") % values
    return Item(f"notice-{notice.pk}", campaign, title, lines, actions, post_link(notice))


def _loot(action_page: ActionPage, notice: Notice) -> Item:
    campaign, leave = notice.campaign, partial(store, notice, {"settled": True})
    actions = [action_page.press(f"settle-{notice.pk}", gettext("Leave it there"), leave)]
    encounter = notice.round.encounter if notice.round else None
    line = campaign.voice(action_page.language)(
        listing.loot(loot.fallen(encounter) if encounter else [], campaign.lists)
    )
    title = gettext("Loot to hand out: %(fight)s") % {"fight": encounter or ""}
    return Item(
        f"notice-{notice.pk}",
        campaign,
        title,
        [line],
        [HandOut(action_page, encounter), *actions] if encounter else actions,
    )


def post_link(notice: Notice) -> list[tuple[str, str]]:
    return [(gettext("See the post"), on_the_web(notice.post.permalink))] if notice.post else []


ITEMS: dict[str, Callable[[ActionPage, Notice], Item]] = {
    Notice.Kind.NEWCOMER: _newcomer,
    Notice.Kind.SPENDING: _spending,
    Notice.Kind.LOOT: _loot,
}
