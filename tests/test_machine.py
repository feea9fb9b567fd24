import numpy as np
import pytest

import wordlab
from wordlab import machine
from wordlab.api import scoring
from wordlab.api.one_model import prepare
from wordlab.api.texts import interpret

V1 = "4:memory:/{0}\n2:cpu,cpuacct:/{0}\n0::/\n"
V2 = "0::/{0}\n"


def version_1(group, quota, memory):
    return {
        f"cpu/{group}/cpu.cfs_quota_us": quota or -1,
        f"cpu/{group}/cpu.cfs_period_us": 100_000,
        f"memory/{group}/memory.limit_in_bytes": memory or 2**63 - 4096,
    }


def version_2(group, quota, memory):
    return {f"{group}/cpu.max": f"{quota or 'max'} 100000", f"{group}/memory.max": memory or "max"}


@pytest.fixture(params=[(V1, version_1), (V2, version_2)], ids=["v1", "v2"])
def limit(request, tmp_path, monkeypatch):
    membership, files = request.param
    monkeypatch.setattr(machine, "_CGROUPS", tmp_path)
    monkeypatch.setattr(machine, "_MEMBERSHIP", tmp_path / "membership")
    monkeypatch.setattr(machine.os, "process_cpu_count", lambda: 64)
    (tmp_path / "membership").write_text(membership.format("jobs/mine"))

    def write(group, quota=None, memory=None):
        for name, value in files(group, quota, memory).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{value}\n")

    return write


# A container sees its own group as the top, whatever path the kernel gives for it.
@pytest.mark.parametrize("group", [".", "jobs", "jobs/mine"])
def test_a_limit_on_our_group_or_one_above_it_holds(limit, group):
    limit("jobs/mine")
    limit("jobs/other", 100_000, 10**6)
    assert machine.usable_cores() == 64
    assert machine.usable_memory_mb() > 500
    limit(group, 250_000, 500 * 10**6)
    assert (machine.usable_cores(), machine.usable_memory_mb()) == (3, 500)


def test_one_call_keeps_within_the_limits(limit):
    limit(".", 50_000, 500 * 10**6)
    training = prepare({"threads": 8}, lambda: interpret([["ox", "emu"]]))
    assert (training.threads, training.memory_mb) == (1, 250)


@pytest.mark.parametrize("asked", [None, 8])
def test_scoring_keeps_within_the_quota(limit, monkeypatch, asked):
    limit(".", 50_000)
    used, answer = [], scoring.answer
    monkeypatch.setattr(scoring, "answer", lambda *given: used.append(given[-1]) or answer(*given))
    words = ["boy", "girl", "king", "queen"]
    wordlab.score_analogies(wordlab.WordVectors(words, np.eye(4, dtype="f4")), threads=asked)
    assert used == [1]
