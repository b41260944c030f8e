"""The shim's changes to dbt's private code. Any release of dbt may rename what they touch.

Each is a function that changes nothing, and lists (owner, name, new value). It is applied whole, or
not at all when a name is missing.
"""

from __future__ import annotations

import contextlib
import importlib
import json
import multiprocessing
import os
import re
from collections.abc import Callable, Iterator
from typing import IO, Any

Patch = list[tuple[Any, str, Any]]


def module(name: str) -> Any:
    return importlib.import_module(name)


def ignore(*args: Any, **kwargs: Any) -> None:
    pass


def originals(patch: Patch) -> Patch:
    return [(owner, name, getattr(owner, name)) for owner, name, _ in patch]


def apply(make: Callable[..., Patch], *args: Any) -> Patch | None:
    """Gives the patch that takes this one back, or None if it does not fit."""
    try:
        patch = make(*args)
        undo = originals(patch)
    except (ImportError, AttributeError):
        return None
    for owner, name, value in patch:
        setattr(owner, name, value)
    return undo


@contextlib.contextmanager
def applied(make: Callable[[], Patch]) -> Iterator[None]:
    undo = apply(make) or []
    try:
        yield
    finally:
        apply(lambda: undo)


def lock_without_tracker() -> Patch:
    """dbt wants only locks of this context. Those of "spawn" need a tracker process, and leave
    semaphores behind after a kill."""
    return [(module("dbt.mp_context"), "_MP_CONTEXT", multiprocessing.get_context("fork"))]


def dump_at_once() -> Patch:
    """Unlike json.dump, json.dumps has a C encoder, and dbt dumps the manifest twice a call."""

    def dump(value: object, fp: IO[str], **options: Any) -> None:
        fp.write(json.dumps(value, **options))

    return [(json, "dump", dump)]


def skip_schema_defaults() -> Patch:
    """A class is compiled for each default of a schema, and dbt's only validate, without them."""
    return [(module("mashumaro.jsonschema.schema"), "_default", ignore)]


def skim_macros() -> Patch:
    """Reading the bodies of dbt's macros and linking them is much of a first parse, and
    generates no code. A macro still runs from its whole text."""
    jinja = module("dbt.parser.macros").jinja
    parse = jinja.parse

    def parse_header(text: str) -> Any:
        header = re.match(r"\s*{%-?\s*macro\s.*?%}", text, re.DOTALL)
        return parse(f"{header[0]}{{% endmacro %}}" if header else text)

    loader = module("dbt.parser.manifest").ManifestLoader
    return [(jinja, "parse", parse_header), (loader, "macro_depends_on", ignore)]


def compile_past_errors(_: bool) -> Patch:
    task = module("dbt.task.compile").CompileTask
    return [(task, "raise_on_first_error", ignore), (task, "MARK_DEPENDENT_ERRORS_STATUSES", [])]


def replace_files(stand_ins: dict[str, str]) -> Patch:
    """One file that dbt cannot parse would otherwise leave the whole project without a manifest."""
    reader = module("dbt.parser.read_files")
    load = reader.load_file_contents

    def load_stand_in(path: str, *args: Any, **kwargs: Any) -> Any:
        return stand_ins.get(os.path.realpath(path), load(path, *args, **kwargs))

    return [(reader, "load_file_contents", load_stand_in)]


def assume_incremental(_: bool) -> Patch:
    """Compile the incremental branch whether or not the table exists."""
    generator = module("dbt.clients.jinja").MacroGenerator
    call = generator.__call__

    def call_macro(self: Any, *args: Any, **kwargs: Any) -> Any:
        with contextlib.suppress(AttributeError):  # an instance's names cannot be checked sooner
            if self.macro.name == "is_incremental" and self.context["execute"]:
                return self.context["config"].get("materialized") == "incremental"
        return call(self, *args, **kwargs)

    return [(generator, "__call__", call_macro)]


def drop_dangling_readers(_: bool) -> Patch:
    """Disable an exposure or a metric that names a missing node, as dbt does a test."""
    parser = module("dbt.parser.manifest")
    fail = parser.invalid_target_fail_unless_test

    def fail_for_model(node: Any, *args: Any, **kwargs: Any) -> None:
        if node.resource_type == "model":
            fail(node, *args, **kwargs)

    return [
        (parser, "invalid_target_fail_unless_test", fail_for_model),
        (parser.ManifestLoader, "write_manifest_for_partial_parse", ignore),
    ]


def write_less(_: bool) -> Patch:
    """dbt writes the manifest after parsing, and again with the compiled code. We read only the
    second, and a saved parse that served this call will serve the next."""
    parser = module("dbt.parser.manifest")
    originals(compile_past_errors(True))  # without that, dbt may never come to the second
    save = parser.ManifestLoader.write_manifest_for_partial_parse

    def save_new_parse(self: Any, *args: Any, **kwargs: Any) -> None:
        if not getattr(self, "partially_parsing", False):
            save(self, *args, **kwargs)

    return [
        (parser, "write_manifest", ignore),
        (parser, "write_semantic_manifest", ignore),
        (parser.ManifestLoader, "write_manifest_for_partial_parse", save_new_parse),
    ]


AT_IMPORT = [lock_without_tracker, dump_at_once, skip_schema_defaults]
# By their keys in a request. Without one, dbt is slower or gives up sooner, and no less safe.
ON_REQUEST: dict[str, Callable[[Any], Patch]] = {
    "write_less": write_less,
    "past_errors": compile_past_errors,
    "stand_ins": replace_files,
    "incremental": assume_incremental,
    "drop_dangling": drop_dangling_readers,
}
