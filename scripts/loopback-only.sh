#!/bin/sh
# loopback-only.sh COMMAND...: runs it in a network namespace that has only loopback. The clouds'
# clients try their default endpoints, metadata addresses and telemetry, whatever they are told.
set -eu
[ "$(id -u)" = 0 ] || as_root=--map-root-user
exec unshare --net ${as_root:-} sh -c 'PATH=$PATH:/usr/sbin:/sbin ip link set lo up && exec "$@"' sh "$@"
