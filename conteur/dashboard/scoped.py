"""The base of every admin page that shows a campaign's rows."""

from typing import Any, ClassVar, TypeVar

from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import HttpRequest

from campaign.models import Campaign
from conteur.dashboard.access import campaigns_of, trusted_campaigns

Row = TypeVar("Row", bound=Model)


class ScopedAdmin(admin.ModelAdmin[Row]):
    """A seat in a campaign is the only permission. Another campaign's rows do not exist."""

    # The lookup from a row to its campaign.
    campaign_path: ClassVar[str] = "campaign"
    # Whether the rows are kept from a co-GM who also plays.
    secret: ClassVar[bool] = False

    def campaigns(self, request: HttpRequest) -> QuerySet[Campaign]:
        return trusted_campaigns(request.user) if self.secret else campaigns_of(request.user)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Row]:
        return super().get_queryset(request).filter(**{f"{self.campaign_path}__in": self.campaigns(request)})

    def has_module_permission(self, request: HttpRequest) -> bool:
        return bool(request.user.is_active and request.user.is_staff)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_module_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
