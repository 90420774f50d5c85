"""Who may write to the database, as far as the source shows it.

It knows a write by the method's name. So it cannot see a relation's `add`, `remove` or `set`, which
look like those of any collection, nor what Django's own views and middleware store.
"""

import ast
from pathlib import Path

import pytest

import characters

APP = Path(characters.__file__).parent
WRITERS = ("operations/", "maintenance/", "migrations/")
JOB_BOOKKEEPING = ("jobs/running.py", "jobs/runs.py", "jobs/waiting.py")

ALWAYS_WRITE = {
    "bulk_create",
    "bulk_update",
    "create",
    "create_user",
    "executemany",
    "get_or_create",
    "update_or_create",
}
# The ORM takes no positional argument to these, while a dict's `update` or an image's `save` does.
WRITE_UNLESS_POSITIONAL = {"delete", "save", "update"}
NOT_THE_ORM = {("views/profile.py", "form.save")}  # Django's reset form, which sends a letter

# What lives beside the operations that need it, but only reads.
READING_HELPERS = {
    "basket_bench",
    "basket_of",
    "basket_targets",
    "can_resume",
    "moved",
    "ships_under",
    "ships_with",
    "stamp_of",
    "stand_ins_for",
}


def modules():
    for path in sorted(APP.rglob("*.py")):
        yield path.relative_to(APP).as_posix(), ast.parse(path.read_text(encoding="utf-8"))


def taken_from_operations(tree):
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("characters.operations"):
            names.update(alias.asname or alias.name for alias in node.names)
    return names


def writes_in(tree):
    operations = taken_from_operations(tree)
    for node in ast.walk(tree):
        if not (isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute)):
            continue
        method = node.func.attr
        is_write = method in ALWAYS_WRITE or (method in WRITE_UNLESS_POSITIONAL and not node.args)
        if is_write and ast.unparse(node.func.value) not in operations:
            yield ast.unparse(node.func)


def test_only_operations_maintenance_and_the_job_queue_write():
    found = set()
    for path, tree in modules():
        if not path.startswith(WRITERS + JOB_BOOKKEEPING):
            found.update((path, call) for call in writes_in(tree))
    assert found == NOT_THE_ORM


def test_presenters_take_from_the_operations_only_what_reads():
    taken = set()
    for path, tree in modules():
        if path.startswith(("presenters/", "templatetags/")):
            taken |= taken_from_operations(tree)
    assert taken <= READING_HELPERS


@pytest.mark.parametrize(
    ("source", "writes"),
    [
        ("character.save()", True),
        ("Roll.objects.filter(pk=1).update(real=True)", True),
        ("user.notices.all().delete()", True),
        ("campaign.invitations.create()", True),
        ("totals.update(other)", False),
        ("from characters.operations import characters\ncharacters.create(user, game)", False),
    ],
)
def test_a_write_is_told_from_its_lookalikes(source, writes):
    assert any(writes_in(ast.parse(source))) == writes
