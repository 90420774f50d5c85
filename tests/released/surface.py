"""Describes what a release promises, in a way that does not depend on where the code lives.

`facts` are lines that must stay true. `needs` are what a caller must give, which may not grow.
Run this file with a release's code on PYTHONPATH, and it prints that release's description.
"""

import argparse
import ast
import inspect
import json
import pkgutil
import re
from dataclasses import fields, is_dataclass
from enum import Enum
from importlib import import_module
from pathlib import Path

import django
from django.urls import URLResolver, get_resolver

FIELD_READERS = {"text", "texts", "number", "flag", "choice"}
OWN_VARIABLES = {"HOLOSHEET_COLLECTED"}  # which `serve` sets for its workers
Parameter = inspect.Parameter


def modules_of(package):
    root = import_module(package)
    found = pkgutil.walk_packages(root.__path__, f"{package}.")
    return [root, *(import_module(module.name) for module in found)]


def sources_of(package):
    folder = Path(import_module(package).__file__).parent
    return [path.read_text(encoding="utf-8") for path in sorted(folder.rglob("*.py"))]


def is_ours(thing):
    return str(getattr(thing, "__module__", "")).startswith(("rulesets", "characters"))


def assigned_names(module):
    """Constants and aliases, which do not say where they were defined."""
    for statement in ast.parse(inspect.getsource(module)).body:
        if isinstance(statement, ast.Assign | ast.AnnAssign):
            for target in getattr(statement, "targets", None) or [statement.target]:
                yield from (node.id for node in ast.walk(target) if isinstance(node, ast.Name))


def released_names():
    """Each package's `__all__`, and all that is public in a module of `rulesets.core`."""
    for module in [*modules_of("rulesets"), import_module("characters.models")]:
        names = set(getattr(module, "__all__", ()))
        if module.__name__.startswith("rulesets.core"):
            names |= set(assigned_names(module))
            for name, thing in vars(module).items():
                if getattr(thing, "__module__", None) == module.__name__:
                    names.add(name)
        for name in sorted(names):
            if not name.startswith("_"):
                yield f"{module.__name__}:{name}"


def members_of(kind):
    names = set(getattr(kind, "model_fields", ()))
    if is_dataclass(kind):
        names |= {field.name for field in fields(kind)}
    for base in filter(is_ours, kind.__mro__):
        names |= set(vars(base))
    return sorted(name for name in names if not name.startswith("_"))


def parameters_of(function):
    """Each as a word: `a` is needed, `a=` has a default, and those after `*` go by name alone."""
    words = []
    for parameter in inspect.signature(function).parameters.values():
        if parameter.kind is Parameter.VAR_KEYWORD:
            words.append("**")
            continue
        if parameter.kind >= Parameter.VAR_POSITIONAL and "*" not in words:
            words.append("*")
        if parameter.kind is not Parameter.VAR_POSITIONAL:
            words.append(parameter.name + ("" if parameter.default is Parameter.empty else "="))
    return " ".join(words)


def signatures_of(path):
    """The parameters of a name and of its members. What is not called has None."""
    module, name = path.split(":")
    thing = getattr(import_module(module), name)
    if not is_ours(thing) or not callable(thing):
        return {"": None}
    if not inspect.isclass(thing):
        return {"": parameters_of(thing)}
    found = {"": None if issubclass(thing, Exception | str | int | Enum) else parameters_of(thing)}
    for member in members_of(thing):
        value = getattr(thing, member, None)
        is_method = inspect.isfunction(value) or inspect.ismethod(value)
        found[member] = parameters_of(value) if is_method else None
    return found


class Surface:
    def __init__(self):
        self.facts = set()
        self.needs = {}

    def add_routes(self, patterns, prefix=""):
        for pattern in patterns:
            if isinstance(pattern, URLResolver):
                self.add_routes(pattern.url_patterns, f"{prefix}{pattern.pattern}")
            else:
                self.facts.add(f"route /{prefix}{pattern.pattern}")

    def add_schema(self, where, schema, document, *, is_input):
        """Every field's path and type, with references followed and the models' names left out."""
        if "$ref" in schema:
            target = document
            for key in schema["$ref"].split("/")[1:]:
                target = target[key]
            schema = target
        for option in (*schema.get("anyOf", ()), *schema.get("oneOf", ())):
            self.add_schema(where, option, document, is_input=is_input)
        choices = [schema["const"]] if "const" in schema else schema.get("enum", ())
        self.facts |= {f"{where} may be {json.dumps(choice)}" for choice in choices}
        if "type" in schema:
            self.facts.add(f"{where} is {schema['type']}")
        if is_input and "properties" in schema:
            self.needs.setdefault(where, set()).update(schema.get("required", ()))
        inner = {f".{name}": field for name, field in schema.get("properties", {}).items()}
        inner |= {f"[{n}]": item for n, item in enumerate(schema.get("prefixItems", ()))}
        inner |= {"[]": schema.get("items"), ".*": schema.get("additionalProperties")}
        for step, field in inner.items():
            if isinstance(field, dict):
                self.add_schema(where + step, field, document, is_input=is_input)

    def add_api(self):
        from django.test import Client

        document = Client(headers={"Host": "localhost"}).get("/api/v1/openapi.json").json()
        for path, methods in document["paths"].items():
            for method, operation in methods.items():
                call = f"api {method} {path}"
                self.facts.add(f"{call} is called {operation['operationId']}")
                parameters = operation.get("parameters", ())
                self.facts |= {f"{call} takes {one['name']}" for one in parameters}
                self.needs[call] = {one["name"] for one in parameters if one.get("required")}
                bodies = {"body": operation.get("requestBody", {})} | operation["responses"]
                for name, body in bodies.items():
                    for content in body.get("content", {}).values():
                        schema = content.get("schema", {})
                        self.add_schema(f"{call} {name}", schema, document, is_input=name == "body")

    def add_commands(self):
        for name in import_module("config.cli").COMMANDS:
            parser = argparse.ArgumentParser()
            import_module(f"config.commands.{name}").add_arguments(parser)
            self.needs[f"command {name}"] = {one.dest for one in parser._actions if one.required}
            for place, one in enumerate(a for a in parser._actions if not a.option_strings):
                self.facts.add(f"command {name} takes {one.dest} in place {place}")
            for one in parser._actions:
                self.facts |= {f"command {name} takes {flag}" for flag in one.option_strings}
                self.facts |= {f"command {name} {one.dest} may be {c}" for c in one.choices or ()}

    def add_variables(self):
        for source in sources_of("config"):
            names = set(re.findall(r'"(HOLOSHEET_[A-Z_]+|DATABASE_URL)"', source))
            self.facts |= {f"variable {name}" for name in names - OWN_VARIABLES}

    def add_play(self, package):
        """Actions, the fields that they read, and the shapes of what they store."""
        from rulesets.core.encounter import Encounter, EncounterRules
        from rulesets.core.play import PlayRules, State

        for module in modules_of(package):
            if hasattr(module, "GEAR_ACTIONS") and package == "rulesets.core":
                self.facts |= {f"{package} action {name}" for name in module.GEAR_ACTIONS}
            for kind in filter(inspect.isclass, vars(module).values()):
                if kind.__module__ != module.__name__:
                    continue
                if issubclass(kind, PlayRules | EncounterRules):
                    for table in ("actions", "moves", "foe_moves"):
                        names = getattr(kind, table, ())
                        self.facts |= {f"{package} {table[:-1]} {name}" for name in names}
                elif issubclass(kind, State | Encounter):
                    schema = kind.model_json_schema()
                    self.add_schema(f"{package} state", schema, schema, is_input=False)
        for source in sources_of(package):
            self.facts |= {f"{package} field {name}" for name in fields_read(source)}


def fields_read(source):
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Call(ast.Attribute(ast.Name("params"), reader), [ast.Constant(name), *_]):
                if reader in FIELD_READERS:
                    yield name


def surface():
    from rulesets import all_rulesets

    found = Surface()
    found.add_routes(get_resolver().url_patterns)
    found.add_api()
    found.add_commands()
    found.add_variables()
    for key in ("core", *(game.key for game in all_rulesets())):
        found.add_play(f"rulesets.{key}")
    return found


def main():
    django.setup()
    found = surface()
    described = {
        "names": {path: signatures_of(path) for path in released_names()},
        "facts": sorted(found.facts),
        "needs": {where: sorted(names) for where, names in sorted(found.needs.items())},
    }
    print(json.dumps(described, indent=0))


if __name__ == "__main__":
    main()
