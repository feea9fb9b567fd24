"""The cores and memory that this process may use, which in a container are not the host's."""

import math
import os
from contextlib import suppress
from pathlib import Path

_CGROUPS = Path("/sys/fs/cgroup")
_MEMBERSHIP = Path("/proc/self/cgroup")


def usable_cores() -> int:
    quotas = [
        *_limits("", "cpu.max"),
        *_limits("cpu", "cpu.cfs_quota_us", "cpu.cfs_period_us"),
    ]
    return min([os.process_cpu_count() or 1, *(math.ceil(time / per) for time, per in quotas)])


def usable_memory_mb() -> int:
    limits = _limits("", "memory.max") + _limits("memory", "memory.limit_in_bytes")
    installed = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return min([installed, *(limit for (limit,) in limits)]) // 10**6


def affordable_mb(budget_mb: int) -> int:
    """A budget for one stage, which leaves half of the memory to the rest of the process."""
    return min(budget_mb, usable_memory_mb() // 2)


def _limits(controller: str, *names: str) -> list[list[int]]:
    """The numbers in these files, for each group from ours upwards that sets a limit.

    Version 1 of cgroups has a tree for each controller. Version 2 has one, with no name.
    """
    own = Path()
    with suppress(OSError):
        for line in _MEMBERSHIP.read_text().splitlines():
            _, controllers, path = line.split(":", 2)
            if controller in controllers.split(","):
                own = Path(path.lstrip("/"))
    limits = []
    for group in own, *own.parents:
        with suppress(OSError):
            folder = _CGROUPS / controller / group
            fields = " ".join((folder / name).read_text() for name in names).split()
            if fields[0] not in ("max", "-1"):
                limits.append([*map(int, fields)])
    return limits
