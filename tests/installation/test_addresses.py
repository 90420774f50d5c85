"""Which address the QR code gets. Adapters and routes are made up, and nothing is sent."""

import os

import ifaddr
import pytest

from config.commands import serve
from config.serving import addresses

# The adapters, those with a default route, and the addresses to offer.
MACHINES = {
    "Linux with containers": (
        {"virbr0": "192.168.122.1", "br-1a2b": "192.168.16.1", "wlp2s0": "10.0.0.5"},
        ["wlp2s0"],
        ["10.0.0.5"],
    ),
    "Linux with a VPN": ({"tun0": "192.168.9.2", "eth0": "172.20.1.4"}, ["tun0"], ["172.20.1.4"]),
    "Linux with a bridge": (
        {"enp3s0": "192.168.7.1", "br0": "10.1.1.9"},
        ["br0"],
        ["10.1.1.9", "192.168.7.1"],
    ),
    "macOS": (
        {"bridge100": "192.168.64.1", "utun3": "100.70.1.2", "en0": "172.20.10.2"},
        [],
        ["172.20.10.2"],
    ),
    "Windows": (
        {
            "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
            "VMware Virtual Ethernet Adapter for VMnet8": "192.168.80.1",
            "Hyper-V Virtual Ethernet Adapter": "172.28.0.1",
            "TAP-Windows Adapter V9": "10.8.0.2",
            "Intel(R) Wi-Fi 6 AX201 160MHz": "10.0.0.5",
        },
        [],
        ["10.0.0.5"],
    ),
    "a virtual machine": ({"vmxnet3 Virtual Adapter": "10.0.2.15"}, [], ["10.0.2.15"]),
    "no network": ({"lo": "127.0.0.1", "eth0": "169.254.1.1"}, [], []),
}


@pytest.mark.parametrize("machine", MACHINES)
def test_phones_are_offered_the_real_network_first(machine, monkeypatch, tmp_path):
    listed, with_gateway, expected = MACHINES[machine]
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in listed.items()
    ]
    rows = [f"{name}\t00000000\t0100000A\t0003\t0\t0\t600\t00000000" for name in with_gateway]
    if rows:
        (tmp_path / "route").write_text("\n".join(["Iface\tDestination", *rows]))
    told = {}
    with monkeypatch.context() as patch:
        patch.setattr(addresses, "ROUTES", tmp_path / "route")
        patch.setattr(ifaddr, "get_adapters", lambda: adapters)
        patch.setattr(os, "environ", told)
        _, nearby = serve.announce_hosts("0.0.0.0", 8000)
    assert nearby == [f"http://{ip}:8000" for ip in expected]
    assert told.get("HOLOSHEET_URL") == next(iter(nearby), None)
