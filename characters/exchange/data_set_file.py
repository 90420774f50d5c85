"""A kept data set as a rules file, which the Data sets page and any House rules page can load."""

from characters.models import KeptDataSet
from characters.queries.rules_revisions import rules_of
from rulesets.core.rules_file import DataSetPart, write_data_set


def write_kept(kept: KeptDataSet) -> tuple[bytes, str]:
    """The file, and a sentence if descriptions had to be cut for it to be loadable."""
    about = DataSetPart(name=kept.name, matches=kept.matches)
    return write_data_set(kept.game, rules_of(kept.rules_id).homebrew, about)
