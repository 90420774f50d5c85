import base64
import json
import subprocess
import sys

import pytest

from config.cli import main
from tests.characters.exchange.printing.paper import demo_files, pages, picture, words


@pytest.fixture
def write(tmp_path):
    def write(**fields):
        path = tmp_path / "hero.json"
        path.write_text(json.dumps(demo_files()[0] | fields))
        return str(path)

    return write


@pytest.fixture
def out(tmp_path):
    return tmp_path / "hero.pdf"


def test_a_file_prints_with_its_portrait_and_without_django(write, out):
    file = write(name="Ilsa", story="Once.", portrait=base64.b64encode(picture()).decode())
    script = "import sys, config.cli as c; sys.exit(c.main() or 'django' in sys.modules)"
    subprocess.run([sys.executable, "-c", script, "pdf", file, "-o", out], check=True)
    assert "Ilsa" in words(out.read_bytes())
    assert b"DCTDecode" in out.read_bytes()


def test_secret_notes_print_only_when_asked_for(write, out):
    command = ["pdf", write(secret="An informer."), "-o", str(out)]
    assert main(command) == 0
    assert "An informer." not in words(out.read_bytes())
    assert main([*command, "--secrets", "--paper", "Letter"]) == 0
    assert "An informer." in words(out.read_bytes())
    assert pages(out.read_bytes())[0].mediabox.width == 612


def test_missing_glyphs_and_broken_rules_are_warnings(write, out, capsys):
    assert main(["pdf", write(name="蓮", traits=[], history=[]), "-o", str(out)]) == 0
    said = capsys.readouterr().err
    assert "蓮 (U+84EE)" in said
    assert "is printed as it stands" in said


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"format": 99}, "newer Holosheet"),
        ({"ruleset": "chess"}, "no ruleset"),
        ({"portrait": "AAAA"}, "not a JPEG"),
    ],
)
def test_a_bad_file_is_refused_and_nothing_is_written(write, out, capsys, fields, cause):
    assert main(["pdf", write(**fields), "-o", str(out)]) == 2
    assert cause in capsys.readouterr().err
    assert not out.exists()


def test_an_output_that_cannot_be_written_or_is_the_input_is_refused(write, out, capsys):
    file = write()
    assert main(["pdf", file, "-o", str(out / "nowhere.pdf")]) == 2
    assert main(["pdf", file, "-o", file]) == 2
    said = capsys.readouterr().err
    assert "cannot be written" in said
    assert "Name another" in said
    assert main(["check", file]) == 0
