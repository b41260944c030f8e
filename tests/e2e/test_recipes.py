"""The Slurm recipe, on a one-node cluster whose network namespace has only loopback."""

import json
import os
import shutil
import subprocess

import pytest

import fleet
from harness import BINARY, ROOT, clean_environment

CONFIGURATION = """\
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket={home}/munge.socket
StateSaveLocation={home}
SlurmdSpoolDir={home}/spool
SlurmctldPidFile={home}/slurmctld.pid
SlurmdPidFile={home}/slurmd.pid
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SlurmdParameters=config_overrides
SchedulerParameters=sched_interval=2
MailProg=/bin/true
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=localhost Default=YES
"""
# The daemons end with the process namespace. Slurm resolves no name until some address other than
# 127.0.0.1 exists.
CLUSTER = """\
set -eu
hostname localhost
ip link set lo up
ip address add 127.0.0.2/8 dev lo
mungekey --keyfile munge.key
munged --force --foreground --key-file munge.key --socket "$PWD/munge.socket" \\
    --pid-file munge.pid --seed-file munge.seed 2> munged.log &
until [ -S munge.socket ]; do sleep 0.1; done
slurmctld -D > slurmctld.log 2>&1 &
slurmd -D > slurmd.log 2>&1 &
until [ "$(sinfo --noheader --format=%T)" = idle ]; do sleep 0.5; done
"$@"
while [ -n "$(squeue --noheader)" ]; do sleep 0.5; done
"""


@pytest.mark.slow
@pytest.mark.skipif(os.geteuid() or not shutil.which("slurmd"), reason="needs root and Slurm")
def test_slurm_array(tmp_path):
    built = fleet.faulty_project(tmp_path / "built")
    projects = [built.copy(tmp_path / f"my projects/{n}") for n in range(6)]
    (tmp_path / "my projects/0/dbt_project.yml").write_text("name: [")
    home = tmp_path / "slurm"
    home.mkdir()
    (home / "slurm.conf").write_text(CONFIGURATION.format(home=home))
    env = clean_environment({"SLURM_CONF": home / "slurm.conf", "CPUS": 1})
    env["PATH"] = f"{BINARY.parent}:{env['PATH']}"
    isolated = ["unshare", "--net", "--uts", "--pid", "--mount-proc", "--kill-child"]
    recipe = [ROOT / "examples/recipes/slurm.sh", "../my projects", "../reports", "3"]
    command = [*isolated, "sh", "-c", CLUSTER, "sh", *recipe]
    subprocess.run(command, cwd=home, env=env, check=True, timeout=300)

    assert len(list((tmp_path / "reports").glob("shard-*.json"))) == 3
    merged = json.loads((tmp_path / "reports/report.json").read_text())["projects"]
    outcomes = sorted((os.path.basename(report["dir"]), report["outcome"]) for report in merged)
    assert outcomes == [("0", "error")] + [(str(n), "pass") for n in range(1, 6)]
    assert "people_towns" in (tmp_path / "reports/report.html").read_text()
    for project in projects[1:]:
        fleet.assert_repaired(project)
