"""BigQuery's own analyser, ZetaSQL, held to the features that BigQuery documents.

It runs in an environment of its own. Reads pickles of (method, arguments), and answers each with a
result, or with the text of a refusal."""

import ctypes
import os
import pickle
import sys
from contextlib import suppress
from pathlib import Path
from unittest import mock

import wasmtime
from zetasql.core.exceptions import ServerError
from zetasql.core.wasm_client import WasmClient
from zetasql.wasi import get_wasm_path
from zetasql.wasi._pb2.zetasql.local_service import local_service_pb2 as service
from zetasql.wasi._pb2.zetasql.proto import options_pb2
from zetasql.wasi._pb2.zetasql.public import options_pb2 as enums
from zetasql.wasi._pb2.zetasql.public import type_pb2

# Without GROUP_BY_STRUCT, which would also admit a DISTINCT aggregate of a struct.
FEATURES = """
    ADDITIONAL_STRING_FUNCTIONS ALLOW_DASHES_IN_TABLE_NAME ALLOW_REGEXP_EXTRACT_OPTIONALS
    ANALYTIC_FUNCTIONS BARE_ARRAY_ACCESS BIGNUMERIC_TYPE BY_NAME CIVIL_TIME CONCAT_MIXED_TYPES
    CORRESPONDING CORRESPONDING_FULL DATE_ARITHMETICS DATE_TIME_CONSTRUCTORS DECIMAL_ALIAS
    EXTENDED_DATE_TIME_SIGNATURES FORMAT_IN_CAST GEOGRAPHY GROUP_BY_ALL GROUP_BY_ROLLUP
    GROUPING_BUILTIN GROUPING_SETS HAVING_IN_AGGREGATE INTERVAL_TYPE IS_DISTINCT
    JSON_ARRAY_FUNCTIONS JSON_TYPE JSON_VALUE_EXTRACTION_FUNCTIONS LIMIT_IN_AGGREGATE
    NAMED_ARGUMENTS NULL_HANDLING_MODIFIER_IN_AGGREGATE NULL_HANDLING_MODIFIER_IN_ANALYTIC
    NULLS_FIRST_LAST_IN_ORDER_BY NUMERIC_TYPE ORDER_BY_IN_AGGREGATE PIVOT QUALIFY
    SAFE_FUNCTION_CALL SELECT_STAR_EXCEPT_REPLACE TABLESAMPLE UNPIVOT WEEK_WITH_WEEKDAY
    WITH_ON_SUBQUERY WITH_RECURSIVE
"""
# By the REST API's name.
KINDS = {"INTEGER": "INT64", "FLOAT": "DOUBLE", "BOOLEAN": "BOOL", "RECORD": "STRUCT"}
INTEGER_ALIASES = ["int", "smallint", "integer", "bigint", "tinyint", "byteint"]


def _compiled(engine, path):
    """Compiling takes half a minute, so it is kept beside the package."""
    kept = Path(path).with_suffix(".compiled")
    if not kept.exists():
        partial = kept.with_suffix(f".{os.getpid()}")
        partial.write_bytes(wasmtime.Module(engine, Path(path).read_bytes()).serialize())
        partial.rename(kept)
    return wasmtime.Module.deserialize_file(engine, str(kept))


class _Client(WasmClient):
    """The package copies a byte at a time."""

    def __init__(self):
        with mock.patch.object(wasmtime.Module, "from_file", _compiled):
            super().__init__(get_wasm_path())

    def write_bytes(self, ptr, data):
        ctypes.memmove(self._address(ptr), data, len(data))

    def read_bytes(self, ptr, size):
        return ctypes.string_at(self._address(ptr), size)

    def _address(self, ptr):
        return ctypes.addressof(self.memory.data_ptr().contents) + ptr


def _fill_type(proto, field):
    if field.get("mode") == "REPEATED":
        proto.type_kind = type_pb2.TYPE_ARRAY
        proto = proto.array_type.element_type
    proto.type_kind = type_pb2.TypeKind.Value(f"TYPE_{KINDS.get(field['type'], field['type'])}")
    for member in field.get("fields", []):
        _fill_type(proto.struct_type.field.add(field_name=member["name"]).field_type, member)


def _field(name, proto):
    if proto.type_kind == type_pb2.TYPE_ARRAY:
        return _field(name, proto.array_type.element_type) | {"mode": "REPEATED"}
    kind = type_pb2.TypeKind.Name(proto.type_kind).removeprefix("TYPE_")
    field = {"name": name, "type": {v: k for k, v in KINDS.items()}.get(kind, kind)}
    if members := [_field(m.field_name, m.field_type) for m in proto.struct_type.field]:
        field["fields"] = members
    return field | {"mode": "NULLABLE"}


class Analyser:
    def __init__(self):
        self._client = _Client()
        self._language = options_pb2.LanguageOptionsProto(
            product_mode=enums.PRODUCT_EXTERNAL,
            enabled_language_features=[f"FEATURE_{name}" for name in FEATURES.split()],
            reserved_keywords=["QUALIFY"],
        )

    def _call(self, method, request, response):
        return self._client.call_grpc_func(f"ZetaSqlLocalService_{method}", request, response)

    def table_names(self, sql):
        """Each is a tuple of its parts."""
        request = service.ExtractTableNamesFromStatementRequest(
            sql_statement=sql, options=self._language
        )
        reply = self._call(
            "ExtractTableNamesFromStatement",
            request,
            service.ExtractTableNamesFromStatementResponse,
        )
        return [tuple(name.table_name_segment) for name in reply.table_name]

    def analyse(self, sql, tables):
        """The result's fields.

        `tables` maps each name, as `table_names` gives it, to its fields in the REST API's form.
        """
        request = service.AnalyzeRequest(sql_statement=sql)
        request.options.language_options.CopyFrom(self._language)
        root = request.simple_catalog
        root.name = "bigquery"
        root.builtin_function_options.language_options.CopyFrom(self._language)
        for name in INTEGER_ALIASES:
            root.named_type.add(name=name).type.type_kind = type_pb2.TYPE_INT64
        for path, fields in tables.items():
            catalog = root
            for part in path[:-1]:
                known = [child for child in catalog.catalog if child.name == part]
                catalog = known[0] if known else catalog.catalog.add(name=part)
            table = catalog.table.add(name=path[-1], full_name=".".join(path))
            for field in fields:
                _fill_type(table.column.add(name=field["name"]).type, field)
        query = self._call("Analyze", request, service.AnalyzeResponse).resolved_statement
        query = query.resolved_query_stmt_node
        return [_field(c.name, c.column.type) for c in query.output_column_list]


def main():
    analyser = Analyser()
    with suppress(EOFError):
        while True:
            method, arguments = pickle.load(sys.stdin.buffer)
            try:
                answer = getattr(analyser, method)(*arguments)
            except ServerError as error:
                answer = error.message
            pickle.dump(answer, sys.stdout.buffer)
            sys.stdout.flush()


main()
