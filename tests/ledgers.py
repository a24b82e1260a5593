from collections import Counter


def assert_sheets_agree_with_the_log(campaign):
    """Each sheet is the end of an unbroken chain of changes, and its injuries add up to its wounds."""
    for character in campaign.characters.all():
        changes = list(character.changes.filter(after__isnull=False).order_by("entry"))
        assert [each.before for each in changes] == [None, *(each.after for each in changes[:-1])], character
        assert changes[-1].after == character.stored_sheet, character
        left = Counter()
        for injury in character.injuries.filter(undone=False):
            left[injury.kind] += injury.left
        assert +left == +Counter(campaign.game.hurts(character.sheet)), character
