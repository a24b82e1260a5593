"""Games to start from. Each asks a few questions, and the answers alone give a playable game.

Their formulas keep to the shapes that the builder's menus can show.
"""

from rulesets.homebrew.templates import blank, d20, d100, free_table, moves, opposed, pool, single_die

TEMPLATES = {
    each.TEMPLATE.key: each.TEMPLATE
    for each in (single_die, d20, d100, opposed, pool, moves, free_table, blank)
}
