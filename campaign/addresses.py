"""Addresses that other devices can really reach."""

import ipaddress

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "virtual", "vpn", "tun", "wsl")


def lan_address() -> str | None:
    """This machine's likeliest address on the house network, found without sending anything."""
    candidates = []
    for adapter in ifaddr.get_adapters():
        virtual = any(word in adapter.nice_name.lower() for word in _VIRTUAL_ADAPTERS)
        for address in (ipaddress.ip_address(str(each.ip)) for each in adapter.ips if each.is_IPv4):
            if not (address.is_loopback or address.is_link_local):
                at_home = str(address).startswith("192.168.")
                candidates.append((virtual, not address.is_private, not at_home, str(address)))
    return min(candidates)[-1] if candidates else None


def shareable_origin(request: HttpRequest) -> tuple[str, bool]:
    """The start of a link for someone else's device, and whether such a device can reach it."""
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL, True
    host, port = split_domain_port(request.get_host())
    on_loopback = host in ("127.0.0.1", "[::1]") or host.split(".")[-1] == "localhost"
    if on_loopback and settings.ON_LAN and (address := lan_address()):
        return f"{request.scheme}://{address}:{port or request.get_port()}", True
    return f"{request.scheme}://{request.get_host()}", not on_loopback
