"""Runs the tests' own statements through a dbt adapter, in that adapter's environment.

Reads pickles: a profile's entry, then statements. Answers each with (names, rows) or an error."""

import multiprocessing
import os
import pickle
import sys
from argparse import Namespace

from dbt.adapters.factory import get_adapter_class_by_name, load_plugin
from dbt_common.context import set_invocation_context


def open_adapter(output):
    kind, threads = output.pop("type"), output.pop("threads", 1)
    credentials = load_plugin(kind)
    config = Namespace(
        credentials=credentials.from_dict(credentials.translate_aliases(output)),
        threads=threads,
        flags={},
        quoting={},
        query_comment=None,
        log_cache_events=False,
    )
    return get_adapter_class_by_name(kind)(config, multiprocessing.get_context("spawn"))


def answer(adapter, sql):
    try:
        table = adapter.execute(sql, fetch=True)[1]
    except Exception as error:
        return str(error)
    return list(table.column_names), [tuple(row) for row in table.rows]


def main():
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # dbt logs to stdout
    set_invocation_context(os.environ)
    adapter = open_adapter(pickle.load(sys.stdin.buffer))
    with adapter.connection_named("tests"):
        while sys.stdin.buffer.peek(1):
            pickle.dump(answer(adapter, pickle.load(sys.stdin.buffer)), answers)
            answers.flush()
        os._exit(0)  # the server has been stopped, and a goodbye would fail


main()
