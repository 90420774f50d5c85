"""An OggDude data set as homebrew: which files are read, and in what order."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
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


@dataclass(frozen=True)
class _DataFile:
    """An XML file under one of `_FOLDERS`. `folder` is which, and `path` leads from there."""

    folder: int
    path: list[str]
    info: ZipInfo

    @property
    def kind(self) -> str | None:
        return _KINDS.get(self.path[0].lower())


def _data_files(archive: Archive) -> list[_DataFile]:
    """`DataCustom` comes last, so that its entries take the place of those in `Data`."""
    found = []
    for info in archive.files:
        parts = info.filename.replace("\\", "/").split("/")
        inside = [depth for depth, part in enumerate(parts[:-1]) if part.lower() in _FOLDERS]
        if inside and "__MACOSX" not in parts and parts[-1].lower().endswith(".xml"):
            depth = inside[-1]
            found.append(_DataFile(_FOLDERS.index(parts[depth].lower()), parts[depth + 1 :], info))
    return sorted(found, key=lambda file: (file.folder, file.path))


def read_data_set(archive: Archive, rules: Rules) -> Iterator[Progress | DataSet]:
    """Yield progress as each file is read, and last of all the homebrew."""
    files = _data_files(archive)
    wanted = [(file.kind, file) for file in files if file.kind]
    if not wanted:
        raise BadInput(
            "This zip has no Data or DataCustom folder with species, careers, talents or gear."
        )
    archive.admit([file.info for _, file in wanted])
    reader = DataSetReader(rules)
    for done, (kind, file) in enumerate(wanted):
        yield Progress(done, len(wanted) + 1)
        data = archive.data(file.info)
        try:
            root = xml_in(data)
        except BadInput as error:
            reader.result.skipped.append(f"{brief('/'.join(file.path))}: {error}")
        else:
            _collect(reader, kind, list(root) if len(file.path) == 1 else [root])
    yield Progress(len(wanted), len(wanted) + 1)
    result = reader.read()
    if not (result.entries or result.stock):
        raise BadInput(f"Nothing in this data set can be used. {' '.join(result.skipped[:1])}")
    unread = Counter(file.path[0] for file in files if not file.kind)
    result.skipped += [
        f"{brief(name)} ({counted(count, 'file')}): Holosheet does not read this kind."
        for name, count in unread.items()
    ]
    yield result


def _collect(reader: DataSetReader, kind: str, elements: list[Element]) -> None:
    held = sum(map(len, reader.elements.values())) + len(reader.result.skipped)
    if held + len(elements) > 2 * MAX_HOMEBREW:
        raise BadInput(f"A data set is limited to {MAX_HOMEBREW:,} entries.")
    for element in elements:
        if key := text_at(element, "Key").upper():
            reader.elements[kind][key] = element
        else:
            name = brief(text_at(element, "Name")) or "An entry"
            reader.result.skipped.append(f"{name} ({kind}): it has no key.")
