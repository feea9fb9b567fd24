"""`make test-cluster`: the Slurm profile on a real Slurm, in namespaces of the test's own."""

import os
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest

from tests.workflow.project import EXPERIMENTS, Project, wait_until, write_parts
from wordlab.workflow.places import WORKFLOW

SLURM_CONF = """\
ClusterName=test
SlurmctldHost={host}(127.0.0.1)
SlurmUser=root
AuthInfo=socket={state}/munge.sock
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
StateSaveLocation={state}/state
SlurmdSpoolDir={state}/spool
SlurmctldPidFile={state}/slurmctld.pid
SlurmdPidFile={state}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
SlurmdParameters=config_overrides
ReturnToService=2
NodeName={host} NodeAddr=127.0.0.1 CPUs=16 RealMemory=16000
PartitionName=main Nodes=ALL Default=YES State=UP
"""
# This cluster keeps no accounts, and answers at once.
OPTIONS = (
    "--profile=profiles/slurm",
    "--slurm-status-command=squeue",
    "--slurm-no-account",
    "--slurm-init-seconds-before-status-checks=1",
    "--seconds-between-status-checks=1",
)


def output_of(command):
    return subprocess.run(command.split(), capture_output=True, text=True).stdout


@pytest.fixture(scope="module")
def slurm():
    # Slurm's job steps read their configuration only from the default place.
    if Path("/etc/slurm/slurm.conf").exists():
        pytest.fail("this machine has a Slurm configuration of its own")
    if os.getpid() != 1:
        pytest.fail("run this through `make test-cluster`, which gives it its own namespaces")
    for command in (
        "ip link set lo up",
        "ip addr add 127.0.0.2/8 dev lo",
        "mount -t tmpfs none /etc/slurm",
    ):
        subprocess.run(command.split(), check=True)
    with tempfile.TemporaryDirectory() as state:
        Path(state).chmod(0o755)
        host = socket.gethostname().split(".")[0]
        Path("/etc/slurm/slurm.conf").write_text(SLURM_CONF.format(host=host, state=state))
        subprocess.run(["mungekey", "--create", f"--keyfile={state}/munge.key"], check=True)
        munge = [f"--{name}-file={state}/munge.{name}" for name in ("key", "pid", "log", "seed")]
        daemons = [subprocess.Popen(["munged", "-F", f"--socket={state}/munge.sock", *munge])]
        try:
            wait_until(Path(state, "munge.sock").exists)
            daemons += [subprocess.Popen([name, "-D"]) for name in ("slurmctld", "slurmd")]
            wait_until(lambda: "idle" in output_of("sinfo"))
            yield
        finally:
            for daemon in daemons:
                daemon.kill()
                daemon.wait()


def projects(folder, **config):
    """The same config twice: finished on this machine, and ready for the cluster."""
    local, cluster = Project(folder / "local"), Project(folder / "cluster")
    cluster.command = [WORKFLOW / "build/slurm-venv/bin/wordlab", "run", *OPTIONS]
    for project in (local, cluster):
        project.configure(**config)
    local.run("tables")
    return local, cluster


def test_a_grid_gives_the_bytes_of_a_local_run(slurm, tmp_path):
    local, cluster = projects(
        tmp_path,
        corpus=str(write_parts(tmp_path / "my parts", parts=3)),
        experiments=EXPERIMENTS,
    )
    output = cluster.run("samples", "--config", "baseline={ratio: 0.95}")
    assert "SLURM jobid" in output
    assert "No wall time" not in output
    assert len(local.vectors()) == 4
    assert cluster.vectors() == local.vectors()
    assert (cluster.folder / "results/report.html").is_file()
    assert not cluster.pending()


def test_a_cancelled_training_resumes_with_more_time_and_memory(slurm, tmp_path):
    local, cluster = projects(
        tmp_path,
        corpus=str(write_parts(tmp_path / "parts", parts=1, articles=2000)),
        baseline={"ratio": 1, "epochs": 150, "sample": 0},
        experiments={"only": {}},
    )
    # This time with Snakemake's own command.
    cluster.command = [WORKFLOW / "build/slurm-venv/bin/snakemake", "-s", WORKFLOW / "Snakefile"]
    cluster.command += [f"--profile={WORKFLOW}/profiles/slurm", *OPTIONS[1:]]
    run = cluster.start("tables", "--set-threads", "train=1")
    wait_until(lambda: list(cluster.folder.glob("results/models/*/checkpoint.npz")), 600)
    job, *first = output_of("squeue --noheader --format=%i,%m,%l").strip().split(",")
    subprocess.run(["scancel", job], check=True)
    retry = f"squeue --noheader --states=all --jobs={int(job) + 1} --format=%m,%l"
    second = wait_until(lambda: output_of(retry)).strip().split(",")
    output = run.communicate(timeout=600)[0]

    assert run.returncode == 0, output
    assert int(second[0].rstrip("M")) > int(first[0].rstrip("M"))
    assert int(second[1].split(":")[0]) > int(first[1].split(":")[0])
    (log,) = cluster.folder.glob("results/logs/train/*.log")
    assert "resuming from its checkpoint" in log.read_text()
    assert cluster.vectors() == local.vectors()
    assert not list(cluster.folder.glob("results/models/*/checkpoint.npz"))


def test_the_cause_of_a_failure_on_a_node_reaches_the_terminal(slurm, tmp_path):
    cluster = Project(tmp_path)
    cluster.command = [WORKFLOW / "build/slurm-venv/bin/wordlab", "run", *OPTIONS]
    # A small file's damage would be seen before any job.
    part = write_parts(tmp_path / "data", articles=1000) / "part_0.txt.gz"
    part.write_bytes(part.read_bytes()[:-6])
    output = cluster.run("--retries=0", succeeds=False)
    assert "wordlab: error: data/part_0.txt.gz" in output.partition("SLURM jobid")[2]
