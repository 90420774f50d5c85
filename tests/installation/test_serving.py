import os
import re
import zipfile
from types import SimpleNamespace

from hatchling.builders.wheel import WheelBuilder

from config.commands import serve
from tests.installation.running import PATIENCE, ROOT, Installation

SITE = "https://sheets.example.org"


def test_a_wheel_holds_everything_and_serves_from_elsewhere(tmp_path):
    (built,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(built) as wheel:
        held = set(wheel.namelist())
        wheel.extractall(tmp_path / "packages")
    for folder in ("characters", "config", "rulesets", "static", "templates"):
        place = "config/" if folder in ("static", "templates") else ""
        files = (p for p in (ROOT / folder).rglob("*") if p.is_file() and p.suffix != ".pyc")
        assert {f"{place}{path.relative_to(ROOT)}" for path in files} <= held

    elsewhere = Installation(tmp_path / "elsewhere", tmp_path / "packages")
    imported = elsewhere.python("-c", "import config; print(config.__file__)").stdout
    assert imported.startswith(str(tmp_path))
    with elsewhere.serving("--workers", "2") as server:
        page = server.request("/").body.decode()
        linked = set(re.findall(r'"(/static/[^"#]+)', page))
        styles = "".join(server.request(p).body.decode() for p in linked if p.endswith(".css"))
        fonts = {f"/static/{path}" for path in re.findall(r'\.\./(fonts/[^")]+)', styles)}
        assert fonts
        for path in linked | fonts:
            reply = server.request(path)
            assert re.search(r"\.[0-9a-f]{12}\.\w+$", path) and reply.status == 200
            assert "immutable" in reply.headers["Cache-Control"]
        assert server.request("/healthz").body == b"ok\n"
        assert server.request("/nowhere/").status == 404
        server.process.terminate()
        assert server.process.wait(PATIENCE) == 0


def test_behind_a_tls_proxy_the_deployment_check_is_clean(tmp_path):
    public = Installation(tmp_path, HOLOSHEET_URL=SITE)
    done = public.python(ROOT / "manage.py", "check", "--deploy", "--fail-level", "WARNING")
    assert done.returncode == 0 and "no issues (0 silenced)" in done.stdout, done.stderr
    with public.serving() as server:
        host = {"Host": "sheets.example.org"}
        assert server.request("/", headers=host).headers["Location"] == f"{SITE}/"
        proxied = server.request("/", headers=host | {"X-Forwarded-Proto": "https"})
        assert proxied.status == 200 and "max-age" in proxied.headers["Strict-Transport-Security"]


def test_serving_a_network_answers_to_the_machines_own_names_alone(tmp_path, monkeypatch):
    """The addresses are made up and only ever go in a Host header. The server is on loopback."""
    listed = ["127.0.0.1", "172.17.0.1", ("fe80::1", 0, 2), "169.254.3.3", "192.168.1.20"]
    adapter = SimpleNamespace(ips=[SimpleNamespace(ip=ip) for ip in listed])
    told = {}
    with monkeypatch.context() as patch:
        patch.setattr(serve.ifaddr, "get_adapters", lambda: [adapter])
        patch.setattr(serve.socket, "gethostname", lambda: "falcon")
        patch.setattr(os, "environ", told)
        local, nearby = serve.announce_hosts("0.0.0.0", 8000)
    assert local == "http://127.0.0.1:8000"
    assert nearby == ["http://192.168.1.20:8000", "http://172.17.0.1:8000"]
    assert told["HOLOSHEET_URL"] == nearby[0]

    expected = dict.fromkeys(["192.168.1.20", "172.17.0.1", "falcon.local", "localhost"], 200)
    expected |= dict.fromkeys(["192.168.1.21", "sheets.example.org"], 400)
    with Installation(tmp_path, **told).serving() as server:
        for host, status in expected.items():
            assert server.request("/", headers={"Host": f"{host}:8000"}).status == status, host
