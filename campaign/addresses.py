"""Addresses that other devices can really reach."""

import ipaddress
from pathlib import Path

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

from campaign.exceptions import Refused

# Parts of the names that containers, virtual machines and VPNs give their adapters.
_VIRTUAL_ADAPTERS = (
    *("docker", "br-", "veth", "virbr", "wsl"),
    *("bridge", "vmnet", "vmenet", "vnic", "vbox", "virtual"),
    *("vpn", "tun", "tailscale", "zerotier"),
)


def lan_addresses() -> dict[str, str]:
    """This machine's addresses with their adapters' names, likeliest first. Found without sending anything."""
    candidates = []
    for adapter in ifaddr.get_adapters():
        virtual = any(word in adapter.nice_name.lower() for word in _VIRTUAL_ADAPTERS)
        for address in (ipaddress.ip_address(str(each.ip)) for each in adapter.ips if each.is_IPv4):
            if not (address.is_loopback or address.is_link_local or address.is_unspecified):
                at_home = str(address).startswith("192.168.")
                candidates.append((virtual, not address.is_private, not at_home, str(address), adapter.nice_name))
    return {address: name for *_, address, name in sorted(candidates)}


def lan_address(in_use: str = "") -> str | None:
    """The first that this machine has of: the address that was chosen, the one `in_use`, and its likeliest."""
    addresses = lan_addresses()
    return next((each for each in (_chosen(), in_use, *addresses) if each in addresses), None)


def shareable_origin(request: HttpRequest) -> tuple[str, bool]:
    """The start of a link for someone else's device, and whether such a device can reach it."""
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL, True
    host, port = split_domain_port(request.get_host())
    if _needs_lan_address(request) and (address := lan_address(host)):
        return f"{request.scheme}://{address}:{port or request.get_port()}", True
    return f"{request.scheme}://{request.get_host()}", not _is_loopback(host)


def other_addresses(request: HttpRequest) -> dict[str, str]:
    """Those that links could carry instead, with their adapters' names."""
    if not _needs_lan_address(request):
        return {}
    host, _ = split_domain_port(request.get_host())
    current = lan_address(host)
    return {address: name for address, name in lan_addresses().items() if address != current}


def choose_address(request: HttpRequest, address: str) -> None:
    if not _needs_lan_address(request):
        raise Refused("The address can be chosen only on the computer that runs Starledger with --lan.")
    if address not in lan_addresses():
        raise Refused("This computer no longer has that address. Reload the page to see those that it has.")
    _choice_file().write_text(address, encoding="ascii")


def _needs_lan_address(request: HttpRequest) -> bool:
    """Another device has proved that its address works. A browser on this machine reaches even a virtual one."""
    if settings.PUBLIC_URL or not settings.ON_LAN:
        return False
    host, _ = split_domain_port(request.get_host())
    return _is_loopback(host) or request.META.get("REMOTE_ADDR") == host


def _is_loopback(host: str) -> bool:
    return host in ("127.0.0.1", "[::1]") or host.split(".")[-1] == "localhost"


def _chosen() -> str:
    try:
        return _choice_file().read_text(encoding="ascii", errors="replace").strip()
    except FileNotFoundError:
        return ""


def _choice_file() -> Path:
    """Not in the database: the choice is about this machine, and must not travel with a backup."""
    return settings.DATA_DIR / "chosen-address"
