"""Which of this machine's addresses a phone on the same network can reach. Nothing is sent."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from ipaddress import ip_address, ip_network
from pathlib import Path

import ifaddr

ROUTES = Path("/proc/net/route")  # Linux alone has it

# Linux and macOS have short names for adapters, and Windows has descriptions.
VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vnet|vbox|vmnet|vmenet|vnic|lxc|lxd|incus|podman|cni|flannel|cali"
    r"|cilium|kube|mpqemu|waydroid|tun|tap|utun|wg|ppp|ipsec|gpd|cscotun|zt|feth|ham|nordlynx"
    r"|proton|bridge\d{3}|dummy|lo\d*$)"
    r"|virtual|vmware|hyper-v|vethernet|wsl|vpn|tunnel|wintun|wireguard|tailscale|zerotier"
    r"|hamachi|anyconnect|pangp|fortinet|juniper|warp|mullvad|loopback|bluetooth",
    re.IGNORECASE,
)
WIRELESS = re.compile(r"^(wl|en0$)|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)
# The defaults of VirtualBox, libvirt, Docker Machine and Docker, and the range of mesh VPNs.
USUALLY_VIRTUAL = (
    "192.168.56.0/24",
    "192.168.122.0/24",
    "192.168.99.0/24",
    "172.17.0.0/16",
    "100.64.0.0/10",
)


@dataclass(frozen=True, order=True)
class Address:
    """The best one sorts first."""

    is_virtual: bool
    has_no_gateway: bool
    looks_virtual: bool
    is_wired: bool
    is_unusual_at_home: bool
    is_in_dockers_range: bool
    ip: str


def _adapters_with_a_gateway() -> set[str]:
    try:
        rows = [line.split() for line in ROUTES.read_text().splitlines()[1:]]
    except OSError:
        return set()
    return {row[0] for row in rows if row[1] == row[7] == "00000000"}  # destination and mask


def ranked(adapters: Iterable[ifaddr.Adapter]) -> list[Address]:
    """IPv4 addresses. A VPN often has the gateway, so an adapter's name counts for more."""
    with_gateway = _adapters_with_a_gateway()
    found = []
    for adapter in adapters:
        name = getattr(adapter, "nice_name", "")
        for ip in (one.ip for one in adapter.ips):
            if not isinstance(ip, str) or ip.startswith(("127.", "169.254.", "0.")):
                continue
            address = Address(
                is_virtual=bool(VIRTUAL.search(name)),
                has_no_gateway=name not in with_gateway,
                looks_virtual=any(ip_address(ip) in ip_network(net) for net in USUALLY_VIRTUAL),
                is_wired=not WIRELESS.search(name),
                is_unusual_at_home=not ip.startswith("192.168."),
                is_in_dockers_range=ip.startswith("172."),
                ip=ip,
            )
            found.append(address)
    return sorted(found)


def for_phones(addresses: list[Address]) -> list[str]:
    """Virtual adapters are offered only where there is no other, as inside a virtual machine."""
    real = [address for address in addresses if not address.is_virtual]
    return [address.ip for address in real or addresses]
