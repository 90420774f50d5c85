"""Links that people pass on, and their QR codes."""

from dataclasses import dataclass

import segno
from django.conf import settings
from django.http import HttpRequest
from django.utils.safestring import SafeString, mark_safe

_THIS_MACHINE = ("localhost", "127.0.0.1", "[::1]")


@dataclass(frozen=True)
class Link:
    url: str

    @property
    def qr_code(self) -> SafeString:
        """Dark on light in either theme, as some cameras read nothing else."""
        code = segno.make_qr(self.url, error="m")
        return mark_safe(code.svg_inline(light="#fff", omitsize=True, svgclass=None))

    @property
    def is_local(self) -> bool:
        """Whether it would open only on the computer that made it."""
        host = self.url.split("/")[2]
        return any(host == name or host.startswith(f"{name}:") for name in _THIS_MACHINE)


def link_to(request: HttpRequest, path: str) -> Link:
    return Link(settings.SITE_URL + path if settings.SITE_URL else request.build_absolute_uri(path))
