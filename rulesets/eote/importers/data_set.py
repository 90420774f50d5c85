"""An OggDude data set as homebrew: which files are read, and in what order."""

from collections import Counter
from collections.abc import Iterator
from xml.etree.ElementTree import Element
from zipfile import ZipInfo

from rulesets.core import BadInput, Rules
from rulesets.core.homebrew import MAX_HOMEBREW
from rulesets.core.importing.data_sets import Archive, DataSet, Progress, xml_in
from rulesets.core.importing.reading import brief
from rulesets.core.importing.xml import text_at
from rulesets.core.text import counted
from rulesets.eote.importers.data_entries import ABILITY, DataSetReader

# A file of many entries, or a folder with a file for each.
_KINDS = {
    "skills.xml": "skill",
    "talents.xml": "talent",
    "weapons.xml": "weapon",
    "armor.xml": "armor",
    "gear.xml": "equipment",
    "obligations.xml": "obligation",
    "force abilities.xml": ABILITY,
    "species": "species",
    "careers": "career",
    "specializations": "specialization",
    "force powers": "power",
}
_FOLDERS = ("data", "datacustom")


def _place(info: ZipInfo) -> tuple[int, list[str]]:
    """Which of `_FOLDERS` holds a file, and its path from there. Any other file has no path."""
    parts = info.filename.replace("\\", "/").split("/")
    inside = [n for n, part in enumerate(parts[:-1]) if part.lower() in _FOLDERS]
    if not inside or "__MACOSX" in parts or not parts[-1].lower().endswith(".xml"):
        return 0, []
    return _FOLDERS.index(parts[inside[-1]].lower()), parts[inside[-1] + 1 :]


def read_data_set(archive: Archive, rules: Rules) -> Iterator[Progress | DataSet]:
    """`DataCustom` is read last, so that its entries take the place of those in `Data`."""
    placed = sorted(((*_place(info), info) for info in archive.files), key=lambda p: p[:2])
    wanted = [(path, info) for _, path, info in placed if path and path[0].lower() in _KINDS]
    if not wanted:
        raise BadInput(
            "This zip has no Data or DataCustom folder with species, careers, talents or gear."
        )
    archive.admit([info for _, info in wanted])
    reader = DataSetReader(rules)
    for done, (path, info) in enumerate(wanted):
        yield Progress(done, len(wanted) + 1)
        data = archive.data(info)
        try:
            root = xml_in(data)
        except BadInput as error:
            reader.result.skipped.append(f"{brief('/'.join(path))}: {error}")
        else:
            _shelve(reader, _KINDS[path[0].lower()], list(root) if len(path) == 1 else [root])
    yield Progress(len(wanted), len(wanted) + 1)
    result = reader.read()
    if not (result.entries or result.stock):
        raise BadInput(f"Nothing in this data set can be used. {' '.join(result.skipped[:1])}")
    unread = Counter(p[0] for _, p, _ in placed if p and p[0].lower() not in _KINDS)
    result.skipped += [
        f"{brief(name)} ({counted(files, 'file')}): Holosheet does not read this kind."
        for name, files in unread.items()
    ]
    yield result


def _shelve(reader: DataSetReader, kind: str, elements: list[Element]) -> None:
    held = sum(map(len, reader.shelves.values())) + len(reader.result.skipped)
    if held + len(elements) > 2 * MAX_HOMEBREW:
        raise BadInput(f"A data set is limited to {MAX_HOMEBREW:,} entries.")
    for element in elements:
        if key := text_at(element, "Key").upper():
            reader.shelves[kind][key] = element
        else:
            name = brief(text_at(element, "Name")) or "An entry"
            reader.result.skipped.append(f"{name} ({kind}): it has no key.")
