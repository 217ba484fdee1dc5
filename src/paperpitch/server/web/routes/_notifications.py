"""What `templates/notifications.html` is given."""

from paperpitch.server.web.caller import Caller


async def push_for(caller: Caller) -> dict[str, object] | None:
    if not caller.arcade.settings.allows("notifications"):
        return None
    notifications = caller.arcade.notifications
    return {
        "key": (await notifications.sender()).public_key,
        "subscribed": await notifications.is_subscribed(caller.key),
        "temporary": caller.site.addresses.temporary,
    }
