from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import Q

from campaign.accounts.links import spend
from campaign.accounts.models import OneUseLink, User
from campaign.exceptions import Refused
from campaign.live.connections import disconnect
from campaign.live.models import Connection
from campaign.models.base import new_secret


def create_user(name: str, *, username: str | None = None, password: str | None = None) -> User:
    return User.objects.create(name=name, username=username, password=make_password(password))


@transaction.atomic
def create_owner(link: OneUseLink, name: str, username: str, password: str) -> User:
    spend(link)
    if User.objects.filter(is_owner=True).exists():
        raise Refused("This server has an owner already.")
    owner = create_user(name, username=username, password=password)
    owner.is_owner = owner.may_create_campaigns = True
    owner.save()
    return owner


def set_credentials(user: User, username: str, password: str) -> None:
    """Replacing a password signs out every other device, as it may have been stolen."""
    replaced = user.has_usable_password()
    user.username = username
    user.set_password(password)
    with transaction.atomic():
        if replaced:
            user.session_stamp = new_secret()
            OneUseLink.objects.filter(user=user).delete()
            disconnect(Connection.objects.filter(Q(seat__user=user) | Q(seat__account=user)))
        user.save()
