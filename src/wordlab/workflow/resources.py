"""How many threads each job gets, and what the whole run will need."""

import math
from collections import defaultdict
from collections.abc import Mapping

from wordlab.workflow.costs import MB, Cost, cost_of
from wordlab.workflow.parts import UNKNOWN_BYTES
from wordlab.workflow.plan import Plan
from wordlab.workflow.products import PlannedModel, Product, SampleText, Scores

MAX_THREADS = 16  # the trainers scale no further
# Below this much work for each thread, starting and saving would leave too many of them idle.
_SECONDS_PER_THREAD = 2
_DOWNLOADED_BYTES_PER_SECOND = 10 * MB


def widest(cost: Cost, cores: int = MAX_THREADS) -> int:
    """The threads of a job that has these cores to itself."""
    useful = int(cost.seconds / _SECONDS_PER_THREAD) if cost.parallel else 1
    return max(min(useful, cores, MAX_THREADS), 1)


def share_cores[Job](
    costs: Mapping[Job, Cost], cores: int, memory_mb: float, later_seconds: float = 0
) -> dict[Job, int]:
    """Threads for jobs that start longest first, in waves that fill the cores.

    Jobs side by side share nothing, while the threads of one wait for each other. So a job gets
    its share of the work that is left when its wave starts, and the last ones are the widest.
    That includes `later_seconds`, of small jobs that can fill the cores at the end.
    """
    threads: dict[Job, int] = {}
    left, free = sum(cost.seconds for cost in costs.values()) + later_seconds, 0
    for job, cost in sorted(costs.items(), key=lambda item: -item[1].seconds):
        if free <= 0:
            free, work = cores, max(left, 1e-9)
        in_time = math.ceil(cores * cost.seconds / work - 0.1)
        idle = cores // max(int(min(memory_mb / cost.memory_mb, cores)), 1)  # for lack of memory
        threads[job] = widest(cost, min(max(in_time, idle), cores))
        left, free = left - cost.seconds, free - threads[job]
    return threads


class Needs:
    """Of all that a plan lacks. With no `cores`, each job has its own, as on a cluster."""

    def __init__(self, plan: Plan, cores: int | None, memory_mb: int) -> None:
        self.plan, self.cores = plan, cores
        stages: dict[type, dict[Product, Cost]] = defaultdict(dict)
        for one in plan.products.values():
            if not (isinstance(one, SampleText) or one.exists()):
                stages[type(one)][one] = cost_of(one, plan)
        self._threads: dict[Product, int] = {}
        scoring = sum(cost.wall_seconds(1) for cost in stages.get(Scores, {}).values())
        for kind, costs in stages.items():
            later = scoring if kind is PlannedModel else 0
            self._threads |= share_cores(costs, cores, memory_mb, later) if cores else {}
        # Counting runs beside other models' training, on the cores that its own will take.
        for model in plan.models.values():
            if (counts := model.cooccurrence) in self._threads and model in self._threads:
                self._threads[counts] = min(self._threads[counts], self._threads[model])

        files = (file for text in plan.texts for file in text.corpus.files)
        sizes = {file.path: file.size for file in files if file.download and file.size is not None}
        missing = (one.path for one in plan.downloads.values() if not one.path.exists())
        fetched = sum(sizes.get(path, UNKNOWN_BYTES) for path in missing)
        self.seconds = fetched / _DOWNLOADED_BYTES_PER_SECOND
        for costs in stages.values():
            walls = {one: cost.wall_seconds(self.threads(one)) for one, cost in costs.items()}
            work = sum(wall * self.threads(one) for one, wall in walls.items())
            self.seconds += max(*walls.values(), work / (cores or math.inf))
        every = [Cost(), *(cost for costs in stages.values() for cost in costs.values())]
        self.largest_mb = max(cost.memory_mb for cost in every)
        self.disk = fetched + sum(cost.disk for cost in every) + max(c.scratch for c in every)

    def threads(self, product: Product) -> int:
        planned = self._threads.get(product)
        return planned or widest(cost_of(product, self.plan), self.cores or MAX_THREADS)
