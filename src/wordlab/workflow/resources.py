"""How many threads each job gets, and what the whole run will need."""

import math
import shutil
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from wordlab.errors import WordlabError
from wordlab.workflow.costs import MB, Cost, cost_of, download_bytes
from wordlab.workflow.places import RESULTS
from wordlab.workflow.plan import Plan
from wordlab.workflow.products import Cloze, Cooccurrence, Product, Sample, SampleText, TokenIds

MAX_THREADS = 16  # the trainers scale no further
# Below this much work for each thread, starting and saving would leave too many of them idle.
_SECONDS_PER_THREAD = 2
_DOWNLOADED_BYTES_PER_SECOND = 10 * MB


def widest(cost: Cost, cores: float = MAX_THREADS) -> int:
    """The threads of a job that has these cores to itself."""
    useful = cost.seconds / _SECONDS_PER_THREAD if cost.parallel else 1
    return max(int(min(useful, cores, MAX_THREADS)), 1)


def share_cores[Job](costs: Mapping[Job, Cost], cores: int, memory_mb: float) -> dict[Job, int]:
    """Threads for jobs that start longest first, in waves that fill the cores.

    Jobs side by side share nothing, while the threads of one wait for each other. So a job gets
    its share of the work that is left when its wave starts, and the last ones are the widest.
    """
    threads: dict[Job, int] = {}
    left, free = sum(cost.seconds for cost in costs.values()), 0
    for job, cost in sorted(costs.items(), key=lambda item: -item[1].seconds):
        if free <= 0:
            free, work = cores, max(left, 1e-9)
        in_time = math.ceil(cores * cost.seconds / work - 0.1)
        idle = cores // max(int(min(memory_mb / cost.memory_mb, cores)), 1)  # for lack of memory
        threads[job] = widest(cost, min(max(in_time, idle), cores))
        left, free = left - cost.seconds, free - threads[job]
    return threads


@dataclass
class Needs:
    plan: Plan
    cores: int | None  # None on a cluster, where each job has its own
    memory_mb: int

    @cached_property
    def pending(self) -> list[dict[Product, Cost]]:
        """For each stage, what a run of everything but the samples' text has still to make."""
        readers = (one for one in self.plan.products.values() if isinstance(one, Sample | Cloze))
        needed = {ids for one in readers if not one.exists() for ids in one.token_ids}
        stages: dict[type, dict[Product, Cost]] = defaultdict(dict)
        for one in self.plan.products.values():
            is_wanted = one in needed or not isinstance(one, TokenIds | SampleText)
            if is_wanted and not one.exists():
                stages[type(one)][one] = cost_of(one, self.plan)
        return [*stages.values()]

    def threads(self, product: Product) -> int:
        return self._shares.get(product) or widest(cost_of(product, self.plan), self.cores or 16)

    def estimate(self) -> str:
        seconds = download_bytes(self.plan) / _DOWNLOADED_BYTES_PER_SECOND
        for costs in self.pending:
            walls = {one: cost.wall_seconds(self.threads(one)) for one, cost in costs.items()}
            work = sum(wall * self.threads(one) for one, wall in walls.items())
            seconds += max(*walls.values(), work / (self.cores or math.inf))
        return (
            f"Estimate: about {_duration(seconds)}, "
            f"{_size(self.largest_mb * MB)} of memory for the largest, "
            f"and {_size(self._disk_bytes)} of disk."
        )

    @property
    def largest_mb(self) -> int:
        return max((cost.memory_mb for cost in self._costs), default=0)

    def require_disk(self) -> None:
        free = shutil.disk_usage(RESULTS).free
        if self._disk_bytes > free:
            raise WordlabError(
                f"this run needs about {_size(self._disk_bytes)} of disk, and {RESULTS.resolve()} "
                f"has {_size(free)} free; make room or lower ratio, or, if the estimate is too "
                "high, set check_disk: false"
            )

    @property
    def _costs(self) -> list[Cost]:
        return [cost for costs in self.pending for cost in costs.values()]

    @property
    def _disk_bytes(self) -> float:
        scratch = max((cost.scratch for cost in self._costs), default=0)
        return download_bytes(self.plan) + sum(cost.disk for cost in self._costs) + scratch

    @cached_property
    def _shares(self) -> dict[Product, int]:
        shares: dict[Product, int] = {}
        for costs in self.pending if self.cores else []:
            shares |= share_cores(costs, self.cores or 1, self.memory_mb)
        # Counting runs beside other models' training, on the cores that its own will take.
        for counts in (one for one in shares if isinstance(one, Cooccurrence)):
            models = (one for one in self.plan.models.values() if one.cooccurrence is counts)
            shares[counts] = min(shares[counts], max(shares.get(one, 1) for one in models))
        return shares


def _size(size: float) -> str:
    return f"{size / 10**9:,.1f} GB" if size >= 10**9 else f"{size / MB:.0f} MB"


def _duration(seconds: float) -> str:
    if seconds < 120:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 7200 else f"{seconds / 3600:,.1f} h"
