"""Files that hold no character, but that another page of Holosheet reads."""

import re
import zlib
from typing import Literal

from rulesets.core.errors import BadInput
from rulesets.core.file import MAX_BYTES

Page = Literal["data-sets", "import-campaign", "import-homebrew"]  # the names of routes

_ZIP = b"PK\x03\x04"
_GZIP = b"\x1f\x8b"
# A file's name stands 30 bytes into its header. So the start of a large zip is enough to tell.
_DATA_FOLDER = re.compile(
    rb"PK\x03\x04.{26}(?:[^\0]{0,250}[/\\])?"
    rb"(?:(?:data(?:custom)?|species|careers|specializations)[/\\]|"
    rb"(?:talents|weapons|armor|gear)\.xml)",
    re.I | re.S,
)
_ACCOUNT = re.compile(rb"PK\x03\x04.{26}account\.json", re.S)
_MARK = re.compile(rb'"holosheet_(campaign|rules|backup)"\s*:')
_OPENS_JSON = re.compile(rb"[\xef\xbb\xbf\xfe\xff]{0,3}\s*\{")


class Misplaced(BadInput):
    """A file for another `page`. `offer` is the text for a link to it."""

    def __init__(self, message: str, page: Page, offer: str) -> None:
        super().__init__(message)
        self.page = page
        self.offer = offer


def is_zip(data: bytes) -> bool:
    return data.startswith(_ZIP)


def is_data_set(data: bytes) -> bool:
    """Whether this is a zip with a folder of another tool's content, or the start of one."""
    return is_zip(data) and _DATA_FOLDER.search(data) is not None


def refuse_misplaced(data: bytes) -> None:
    """Refuse a file that is read elsewhere, and say where. `data` may be only its start."""
    if is_data_set(data):
        raise Misplaced(
            "This is a data set, not a character. It is loaded on the Data sets page.",
            "data-sets",
            "Load a data set",
        )
    if _ACCOUNT.match(data):
        raise BadInput("This is an account’s export. Unpack it, and choose a file from inside.")
    match _own_kind(data):
        case b"campaign":
            raise Misplaced(
                "This is a campaign archive, not a character. It is imported on the Import a "
                "campaign page, under Campaigns.",
                "import-campaign",
                "Import a campaign",
            )
        case b"rules":
            raise BadInput(
                "This is a rules file, not a character. It is loaded on the House rules page of a "
                "campaign or a character."
            )
        case b"backup":
            raise BadInput("This is a backup of a whole server, which `holosheet restore` loads.")


def _own_kind(data: bytes) -> bytes:
    """What one of our JSON files, gzipped or not, says that it is."""
    if data.startswith(_GZIP):
        try:
            data = zlib.decompressobj(wbits=31).decompress(data, MAX_BYTES)
        except zlib.error:
            return b""
    text = data.replace(b"\0", b"")  # which makes UTF-16 readable
    found = _OPENS_JSON.match(text) and _MARK.search(text)
    return found[1] if found else b""
