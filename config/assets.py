"""Where templates and static files are, for code that runs without Django too."""

from pathlib import Path

# A wheel carries templates and static files inside this package; a checkout has them beside it.
_PACKAGE = Path(__file__).resolve().parent
ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
