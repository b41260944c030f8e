"""Athena's tests build their tables on a Trino of their own, in a network with only loopback."""

import socket

import on_trino

SHARE = 0


def start(variant):
    assert [name for _, name in socket.if_nameindex()] == ["lo"], "use scripts/loopback-only.sh"
    return on_trino.start(variant)
