# The plan that the config asks for, and the functions that the rules share.
#
# The wildcard `name` is the name of one of the plan's products: see workflow/products.py.

import math
import re
from functools import cache
from pathlib import Path

from snakemake.settings.types import DeploymentMethod, ExecMode

from wordlab.config.layers import layered, load_config
from wordlab.errors import plain_errors
from wordlab.files.naming import canonical
from wordlab.machine import usable_cores, usable_memory_mb
from wordlab.workflow import hooks, products
from wordlab.workflow.costs import cost_of
from wordlab.workflow.inputs import listed
from wordlab.workflow.job import provide_command
from wordlab.workflow.places import WORKFLOW
from wordlab.workflow.plan import Plan
from wordlab.workflow.resources import Needs

ENVIRONMENT = str(WORKFLOW / "envs" / "wordlab.yaml")

# How Snakemake was started, from the settings objects of its API.
IS_MODULE = Path(workflow.main_snakefile).resolve() != (WORKFLOW / "Snakefile").resolve()
IS_DRY_RUN = workflow.output_settings.dryrun
IS_ON_A_NODE = workflow.workflow_settings.exec_mode == ExecMode.REMOTE
IN_CONDA = DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method
GIVEN = workflow.resource_settings
GIVEN_MB = GIVEN.resources.get("mem_mb")  # a number through the API, an object from a command

# What the jobs on this machine share, whatever --cores and --jobs say.
LIMITS = {
    "machine_cores": usable_cores(),
    "machine_mb": getattr(GIVEN_MB, "value", GIVEN_MB) or usable_memory_mb() * 8 // 10,
    "connections": 2,  # as many as Wikimedia allows
}
for resource, limit in LIMITS.items():
    workflow.register_resource(resource, limit)

provide_command(IN_CONDA)


@cache
def needs():
    """A function, since the executor is not known while this file is read."""
    executor = workflow.executor_plugin
    sends_jobs = executor and not executor.common_settings.local_exec
    if IS_ON_A_NODE or sends_jobs or (IS_DRY_RUN and GIVEN.nodes):
        return Needs(plan, None, LIMITS["machine_mb"])
    # A dry run with no --cores has one, which is not what the real run will have.
    cores = math.inf if IS_DRY_RUN and GIVEN.cores == 1 else GIVEN.cores or math.inf
    return Needs(plan, min(cores, usable_cores()), LIMITS["machine_mb"])


with plain_errors():
    if IS_MODULE and config:
        plan = Plan(layered([("the module's config", config)]))
    else:  # not Snakemake's `config`, whose merge would keep experiments that the user replaced
        plan = Plan(
            load_config(workflow.config_settings.configfiles, workflow.config_settings.config)
        )
    if not IS_ON_A_NODE:
        hooks.open_folder(plan)
    if IS_DRY_RUN:
        hooks.introduce(needs())


def one_of(names):
    return "|".join(map(re.escape, names)) or "(?!)"


wildcard_constraints:
    name=one_of(plan.products),


def planned(get):
    """A param, from the job's product. It takes `output`, so that Snakemake does not track it."""
    return lambda wildcards, output: get(product_of(wildcards))


def reads(get):
    """A param for the user's own files, which the job holds to the contents that were planned."""
    return planned(lambda product: listed(get(product)))


def made(get):
    """Inputs that are other products or downloads. Their dates rerun no finished job."""
    return lambda wildcards: files_for(plan.products[wildcards.name], get(product_of(wildcards)))


def files_for(product, sources):
    files = [file for one in sources if isinstance(one, products.Product) for file in one.files]
    files += [str(one.path) for one in sources if one in DOWNLOADS.values()]
    if not product.exists():
        return files
    # Snakemake would rerun a finished job if it made one of these again, for another job.
    return ancient([file for file in files if is_forced(product) or Path(file).exists()])


def finished(*kinds):
    """Plain inputs for a target. When one is made again, as after a kill, Snakemake only follows
    the edges from it, and would overlook all that is missing beyond an ancient one.
    """
    found = (one for kind in kinds for one in plan.all(kind).values())
    return [file for one in found if one.exists() for file in one.files]


def is_forced(product):
    asked = workflow.dag_settings
    forced = [*asked.forcerun, *(asked.targets if asked.forcetargets else [])]
    return asked.forceall or any(
        product.name in str(one) or str(one).endswith(product.stage.name) for one in forced
    )


def option(name, values):
    return [name, *map(str, values)] if values else []


def product_of(wildcards):
    return plan.products[wildcards.name]


def names_of(part):
    first, more = part.pieces[0].path, len(part.pieces) - 1
    return f"{first} and {more:,} more" if more else str(first)


def request_of(comparison):
    corpora = {
        label: [text.corpus.entries, text.corpus.reading, [one.path for one in text.sources]]
        for label, text in comparison.texts.items()
    }
    asked = {"groups": comparison.groups, "words": comparison.words, "others": plan.other_files}
    return listed({"corpora": corpora, "settings": comparison.model.settings, **asked})


def threads_needed(wildcards):
    return needs().threads(product_of(wildcards))


def longest_first(stage):
    """A priority: `stage` orders the rules, and within one the longest job starts first."""
    return lambda wildcards: stage * 10**9 + round(cost_of(product_of(wildcards), plan).seconds)


def megabytes(wildcards, attempt):
    """With a margin on a cluster, where too few end the job. Each retry doubles them."""
    margin = 1 if needs().cores else 1.5
    return math.ceil(margin * 2 ** (attempt - 1) * cost_of(product_of(wildcards), plan).memory_mb)


def minutes(wildcards, attempt, threads):
    """Three times the estimate, and ten minutes to start and compile. Each retry doubles them."""
    seconds = cost_of(product_of(wildcards), plan).wall_seconds(threads)
    return 2 ** (attempt - 1) * math.ceil(10 + 3 * seconds / 60)


DOWNLOADS = {name: one for name, one in plan.downloads.items() if not one.path.exists()}
REQUESTS = {
    "mem_mb": megabytes,
    "runtime": minutes,
    "machine_cores": lambda wildcards, threads: threads if needs().cores else 0,
    "machine_mb": lambda wildcards, attempt: megabytes(wildcards, attempt) if needs().cores else 0,
}
