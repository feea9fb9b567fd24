"""Reading a corpus, building its vocabulary and encoding it: the time, and the serial share.

python -m benchmarks.reading CORPUS [--against PYTHON] [--threads 2] [--repeats 3]

Each figure is a median, from a new process that has done its imports. `--against` is a Python
that has wordlab 0.2.0.

Two kinds of work cannot spread over cores: that of the calling thread, and any that holds the GIL.
Some is both, so their sum is an upper bound. Measuring the second needs Linux.
"""

import argparse
import hashlib
import json
import resource
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from statistics import median

TICK_SECONDS = 0.001


@contextmanager
def watching_the_gil(figures: dict[str, float]) -> Iterator[None]:
    """A thread wakes at every tick. If it must then sleep again, another one held the GIL."""
    ended, held = threading.Event(), 0

    def watch() -> None:
        nonlocal held
        while not ended.is_set():
            sleeps, start = resource.getrusage(resource.RUSAGE_THREAD).ru_nvcsw, time.perf_counter()
            time.sleep(TICK_SECONDS)
            if resource.getrusage(resource.RUSAGE_THREAD).ru_nvcsw > sleeps + 1:
                held += int((time.perf_counter() - start) / TICK_SECONDS)

    sys.setswitchinterval(10)  # so that the watcher cuts no hold short
    watcher = threading.Thread(target=watch)
    watcher.start()
    yield
    ended.set()
    watcher.join()
    figures["gil"] = held * TICK_SECONDS


def read_once(corpus: str, threads: int, way: str) -> None:
    from wordlab.api import one_model
    from wordlab.files.store import Memory

    training = one_model.prepare({}, lambda: [corpus])
    clocks: dict[str, Callable[[], float]] = {
        "seconds": time.perf_counter,
        "cpu": time.process_time,
        "caller": time.thread_time,
    }
    figures = {name: -clock() for name, clock in clocks.items()}
    with watching_the_gil(figures) if way == "gil" else nullcontext():
        if way == "released":
            sample = training._sample(Memory("", 64 << 20), 64 << 20)  # type: ignore[attr-defined]
        else:
            from wordlab.api.reading import read_sample

            reading = read_sample(training.source, training.settings, threads)
            sample, _ = reading.__enter__()
        figures |= {name: figures[name] + clock() for name, clock in clocks.items()}
    figures["memory"] = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
    figures["ids"] = int(hashlib.sha256(sample.tokens.data).hexdigest()[:8], 16)
    print(json.dumps(figures))


def main() -> None:
    from benchmarks.measuring import print_header, print_row
    from wordlab.corpus.find.sources import resolve

    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpus")
    parser.add_argument("--against", metavar="PYTHON")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    many = f"{options.threads} threads"
    ways = {"0.2.0": (options.against, 1, "released")} if options.against else {}
    ways |= {
        "1 thread": (sys.executable, 1, "plain"),
        many: (sys.executable, options.threads, "plain"),
        "1 thread, watched": (sys.executable, 1, "gil"),
    }

    def measure(python: str, threads: int, way: str) -> dict[str, float]:
        call = f"read_once({options.corpus!r}, {threads}, {way!r})"
        command = [python, "-c", f"from benchmarks.reading import read_once; {call}"]
        return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)

    rounds = [{name: measure(*way) for name, way in ways.items()} for _ in range(options.repeats)]
    found = {
        name: {key: median(one[name][key] for one in rounds) for key in rounds[0][name]}
        for name in ways
    }
    watched, first = found.pop("1 thread, watched"), next(iter(found.values()))
    megabytes = sum(map(len, resolve(options.corpus).blocks())) / 1e6
    print_header("reader", "time", "of the first", "CPU time", "speed", "memory", "hash of the ids")
    for name, one in found.items():
        times = f"{one['seconds']:.2f} s", f"{one['seconds'] / first['seconds']:.2f}"
        costs = f"{one['cpu']:.2f} s", f"{megabytes / one['seconds']:.1f} MB/s"
        print_row(name, *times, *costs, f"{one['memory']:.0f} MB", f"{int(one['ids']):08x}")
    caller, gil = found[many]["caller"] / found[many]["cpu"], watched["gil"] / watched["seconds"]
    print(f"\nSerial: {caller:.1%} on the calling thread, and {gil:.1%} under the GIL.")


if __name__ == "__main__":
    main()
