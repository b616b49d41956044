"""Addresses that other devices can really reach."""

import ipaddress
import re
from pathlib import Path
from typing import Any

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

from campaign.exceptions import NotAllowed, Refused

# Parts of the names that containers, virtual machines and VPNs give their adapters.
_VIRTUAL_ADAPTERS = (
    *("docker", "br-", "veth", "virbr", "wsl"),
    *("bridge", "vmnet", "vmenet", "vnic", "vbox", "virtual"),
    *("vpn", "tun", "tailscale", "zerotier"),
)
_HTTPS_ORIGIN = re.compile(r"https://[a-z0-9-][a-z0-9.-]{0,252}(:[0-9]{1,5})?")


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
    return next((each for each in (_read(_choice_file()), in_use, *addresses) if each in addresses), None)


def shareable_origin(request: HttpRequest) -> tuple[str, bool]:
    """The start of a link for someone else's device, and whether such a device can reach it."""
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL, True
    if (tunnel := tunnel_origin()) and (request.is_secure() or not settings.ON_LAN):
        return tunnel, True
    host, port = split_domain_port(request.get_host())
    if _needs_lan_address(request) and (address := lan_address(host)):
        return f"{request.scheme}://{address}:{port or request.get_port()}", True
    return f"{request.scheme}://{request.get_host()}", not is_loopback(host)


def shared_link(request: HttpRequest, path: str, *, for_the_room: bool = False) -> dict[str, Any]:
    """For accounts/share.html. Whoever comes through the tunnel gets its address alone, unless it is `for_the_room`."""
    origin, reachable = shareable_origin(request)
    tunnel = tunnel_origin()
    if for_the_room and origin == tunnel and settings.ON_LAN and (address := lan_address()):
        origin = f"http://{address}:{request.get_port()}"
    remote_url = tunnel + path if tunnel and tunnel != origin else ""
    return {"url": origin + path, "reachable": reachable, "remote_url": remote_url}


def tunnel_origin() -> str:
    """Empty without `--tunnel`, and until its address is known. In a file, which every worker reads."""
    return _read(_tunnel_file()) if settings.WITH_TUNNEL else ""


def as_tunnel_origin(typed: str) -> str:
    """As a browser would send it in `Origin`, or empty for none."""
    origin = typed.strip().lower().rstrip("/").removesuffix(":443")
    if origin and "://" not in origin:
        origin = f"https://{origin}"
    if origin and not _HTTPS_ORIGIN.fullmatch(origin):
        raise Refused("A tunnel's address must look like https://words.example.org, with no path after it.")
    return origin


def set_tunnel_origin(origin: str) -> None:
    _tunnel_file().write_text(origin, encoding="ascii")


def choose_tunnel(request: HttpRequest, typed: str) -> None:
    if not settings.WITH_TUNNEL:
        raise Refused("Start Starledger with --tunnel first.")
    if not getattr(request.user, "is_owner", False):
        raise NotAllowed("Only the server's owner can change the tunnel's address.")
    origin = as_tunnel_origin(typed)
    if origin == f"https://{request.get_host().lower()}" and not request.is_secure():
        raise Refused("That is this computer's own address. Enter the one that the tunnel printed.")
    set_tunnel_origin(origin)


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
    return is_loopback(host) or request.META.get("REMOTE_ADDR") == host


def is_loopback(host: str) -> bool:
    return host in ("127.0.0.1", "[::1]") or host.split(".")[-1] == "localhost"


def _read(file: Path) -> str:
    try:
        return file.read_text(encoding="ascii", errors="replace").strip()
    except FileNotFoundError:
        return ""


def _choice_file() -> Path:
    """Not in the database: the choice is about this machine, and must not travel with a backup."""
    return settings.DATA_DIR / "chosen-address"


def _tunnel_file() -> Path:
    return settings.DATA_DIR / "tunnel-address"
