"""A throwaway Spark Thrift server on loopback, with its catalog in memory and tables in Parquet.

Run it as a program to keep one up, and give the tests its port in SPARK_TEST_PORT."""

import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from engine import INSTALLED

# For many short queries, neither Java's optimising compiler nor Spark's generated code pays.
JAVA = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xmn600m -XX:ReservedCodeCacheSize=256m"
SPARK = {
    "driver.bindAddress": "127.0.0.1",
    "driver.host": "127.0.0.1",
    "default.parallelism": 1,
    "sql.shuffle.partitions": 1,
    "sql.adaptive.enabled": "false",
    "sql.codegen.wholeStage": "false",
    "sql.codegen.factoryMode": "NO_CODEGEN",
    "sql.artifact.isolation.enabled": "false",  # else each session compiles its own classes
    "sql.catalogImplementation": "in-memory",
    "sql.session.timeZone": "UTC",
    "sql.ui.explainMode": "simple",
    "sql.ui.retainedExecutions": 10,
    "ui.retainedJobs": 10,
    "ui.retainedStages": 10,
    "sql.autoBroadcastJoinThreshold": -1,  # a job less for each join
    "sql.constraintPropagation.enabled": "false",
    "sql.lightweightPlanChangeValidation": "false",
    "sql.maxPlanStringLength": 100,
    "shuffle.compress": "false",
    "broadcast.compress": "false",
}
LOGGING = """rootLogger.level = error
rootLogger.appenderRef.console.ref = console
appender.console.type = Console
appender.console.name = console
logger.sql.name = org.apache.spark.sql.hive.thriftserver.SparkExecuteStatementOperation
logger.sql.level = info
"""
START_SECONDS = 600


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def _listens(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


def _command(spark_home, folder, port):
    hive = {
        "server2.thrift.bind.host": "127.0.0.1",
        "server2.thrift.port": port,
        "server2.authentication": "NOSASL",
        "server2.enable.doAs": "false",
        "exec.scratchdir": folder / "scratch",
    }
    java = f"{JAVA} -Djava.io.tmpdir={folder} -Dlog4j2.configurationFile=log4j2.properties"
    # setpriv ends the server if the tests are killed.
    command = ["setpriv", "--pdeathsig", "KILL", spark_home / "bin/spark-submit"]
    command += ["--master", "local[2]", "--driver-memory", "2g", "--driver-java-options", java]
    command += [f"--conf=spark.{name}={value}" for name, value in SPARK.items()]
    command += [f"--conf=spark.ui.port={_free_port()}", f"--conf=spark.test.log={folder}/log"]
    command += ["--class", "org.apache.spark.sql.hive.thriftserver.HiveThriftServer2"]
    command += ["spark-internal"]
    for name, value in hive.items():
        command += ["--hiveconf", f"hive.{name}={value}"]
    return command


@contextmanager
def server():
    """Gives its port."""
    spark_home = next(INSTALLED.glob("spark-server/lib/*/site-packages/pyspark"))
    port = _free_port()
    env = os.environ | {"SPARK_HOME": str(spark_home), "TZ": "UTC"}
    env |= {"SPARK_LOCAL_IP": "127.0.0.1", "SPARK_LOCAL_HOSTNAME": "localhost"}
    with tempfile.TemporaryDirectory(prefix="dbt-workflow-spark-") as name:
        folder = Path(name)
        (folder / "log4j2.properties").write_text(LOGGING)
        with open(folder / "log", "w") as log:
            command = _command(spark_home, folder, port)
            process = subprocess.Popen(command, cwd=folder, env=env, stdout=log, stderr=log)
        try:
            deadline = time.monotonic() + START_SECONDS
            while not _listens(port):
                is_starting = process.poll() is None and time.monotonic() < deadline
                assert is_starting, (folder / "log").read_text()[-5000:]
                time.sleep(0.5)
            yield port
        finally:
            process.kill()
            process.wait()


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with server() as port:
        print(f"SPARK_TEST_PORT={port}", flush=True)
        signal.pause()
