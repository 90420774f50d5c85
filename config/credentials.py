"""Variables that hold a URL with a password in it. No refusal repeats any part of one."""

import re
import warnings
from contextlib import suppress
from typing import Any
from urllib.parse import quote, urlsplit

import environ

from config import variables
from rulesets.core import BadInput

ESCAPING = "with any of @ : / # ? % in the password percent-encoded"
SMTP_PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 587, "smtp+ssl": 465}
# An @ may also be in an option, as in postgresql://host/database?user=gm@example.org.
ONLY_IN_OPTIONS = re.compile(r"([^@/?#]*@)?[^@/?#:]*(:[0-9]+)?/[^@?#]*\?\w+=[^@#]*@[^@/&]*(&.*)?")


def _escaped(url: str) -> str:
    """Escape all that comes before the last @, so that no password is taken for a host or path."""
    scheme, separator, rest = url.partition("://")
    login, at, place = rest.rpartition("@")
    if not at or rest.startswith("/") or ONLY_IN_OPTIONS.fullmatch(rest):
        return f"{scheme.lower()}{separator}{rest}"
    return f"{scheme.lower()}://{quote(login, safe=':%')}@{place}"


def _has_a_bad_port(url: str) -> bool:
    """As when the @host is left out, and the password stands where the port should."""
    place = urlsplit(url).netloc.rpartition("@")[2]
    return not all(re.fullmatch(r"(\[.*\]|[^:]*)(:[0-9]{0,5})?", one) for one in place.split(","))


def database_settings(url: str) -> dict[str, Any]:
    config: dict[str, Any] = {}
    with suppress(ValueError), warnings.catch_warnings(action="ignore"):
        if url.startswith("sqlite://"):
            config = environ.Env.db_url_config(url)
        elif url.lower().startswith(("postgres://", "postgresql://")):
            url = _escaped(url)
            if not _has_a_bad_port(url):
                config = environ.Env.db_url_config(url)
    # A bare sqlite:// means a database in memory, which would lose everything.
    if config.get("NAME") in (None, "", ":memory:"):
        raise BadInput(
            f"DATABASE_URL must look like postgresql://user:password@host/database, {ESCAPING}."
        )
    return config


def mail_settings() -> dict[str, Any]:
    """Django's EMAIL_ settings, or none if there is no mail server."""
    url = _escaped(variables.text("HOLOSHEET_SMTP_URL"))
    if not url:
        return {}
    form = f"HOLOSHEET_SMTP_URL must look like smtp+tls://user:password@host:587, {ESCAPING}."
    found = re.match(r"([a-z+]+)://", url)
    if not found:
        raise BadInput(form)
    scheme = found[1]
    if scheme not in environ.Env.EMAIL_SCHEMES:
        raise BadInput(
            f"HOLOSHEET_SMTP_URL must start with smtp+tls, smtp+ssl or smtp, and not {scheme}."
        )
    try:
        config: dict[str, Any] = environ.Env.email_url_config(url)
    except ValueError:
        raise BadInput(form) from None
    if scheme not in SMTP_PORTS:  # one of Django's stand-ins, such as consolemail
        return config
    if not config["EMAIL_HOST"]:
        raise BadInput(form)
    if not f"{config['EMAIL_HOST_USER']}{config['EMAIL_HOST_PASSWORD']}".isascii():
        raise BadInput("HOLOSHEET_SMTP_URL can have only ASCII in its user name and password.")
    config["EMAIL_PORT"] = config["EMAIL_PORT"] or SMTP_PORTS[scheme]
    if scheme == "smtps" and config["EMAIL_PORT"] == SMTP_PORTS["smtp+ssl"]:
        config |= {"EMAIL_USE_TLS": False, "EMAIL_USE_SSL": True}
    for name in ("EMAIL_USE_TLS", "EMAIL_USE_SSL"):
        config[name] = str(config.get(name)).lower() in variables.YES
    if config["EMAIL_USE_TLS"] and config["EMAIL_USE_SSL"]:
        raise BadInput("HOLOSHEET_SMTP_URL asks for both STARTTLS and SSL. Choose one.")
    return config
