"""Django imports this at start-up, and each area registers its pages."""

import conteur.dashboard.campaigns.admin
import conteur.dashboard.fights.admin
import conteur.dashboard.forums.admin
import conteur.dashboard.sheets.admin
import conteur.dashboard.users  # noqa: F401
