"""Values as text, spelled as DuckDB and PostgreSQL spell them."""

from __future__ import annotations

import datetime
import decimal
import json
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

FRACTION = re.compile(r"(:\d\d)(?:\.0+|(\.\d*[1-9])0*)(?!\d)")
WHOLE_HOURS = re.compile(r"([+-]\d\d):00$")
UNSENDABLE = re.compile("[\0\ud800-\udfff]")
CELL_BYTES = 8  # as the gateway counts them
MOST_REPLY_BYTES = 9 << 20


def without_zero_fraction(time: str) -> str:
    return FRACTION.sub(r"\1\2", time, count=1)


def text_of(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, decimal.Decimal):
        return format(value, "f")
    if isinstance(value, (datetime.datetime, datetime.time)):
        return WHOLE_HOURS.sub(r"\1", without_zero_fraction(str(value)))
    if isinstance(value, (bytes, bytearray, memoryview)):
        return "\\x" + value.hex()
    if isinstance(value, (list, tuple, dict)):
        return json.dumps(value, default=text_of, ensure_ascii=False)
    return str(value)


def sendable(text: str) -> str:
    """A NUL would end the gateway's text early, and its JSON reader refuses a lone surrogate."""
    return UNSENDABLE.sub("\x1a", text)


def collect(
    rows: Iterable[Sequence[Any]], text: Callable[[Any, int], str], caps: dict[str, Any]
) -> dict[str, Any]:
    """Stops reading just past each cap, so that the gateway still sees which one was met."""
    longest = caps["max_value_bytes"]
    values: list[str | None] = []
    size = 0
    for count, row in enumerate(rows):
        if count == caps["max_rows"] or size > min(caps["max_bytes"], MOST_REPLY_BYTES):
            return {"values": values, "truncated": True}
        for column, value in enumerate(row):
            cell = None if value is None else sendable(text(value, column)[: longest + 1])
            values.append(cell)
            size += CELL_BYTES + min(len(cell.encode()), longest) if cell else CELL_BYTES
    return {"values": values, "truncated": False}
