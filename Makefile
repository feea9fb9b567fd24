CORES ?= all
# Python and gensim come from conda-forge, by the first of these tools that is installed. With none,
# or with CONDA= given, the environment is one of PYTHON's, and lacks gensim.
CONDA ?= $(shell command -v micromamba || command -v mamba || command -v conda)
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PINS := envs/requirements.txt
FORGE = --quiet --yes --prefix "$(abspath $(VENV))" --override-channels --channel conda-forge
INSTALL := -m pip install --quiet --disable-pip-version-check --only-binary gensim,llvmlite,numba
# Apart from .venv, where the Slurm plugin would slow every start of Snakemake.
SLURM_VENV := build/slurm-venv

.PHONY: run setup test lint format bench revisions test-pip test-wheel test-cluster test-conda pins

run: $(VENV)/.installed
	$(BIN)/wordlab run --cores $(CORES) $(ARGS)

setup: $(VENV)/.installed-dev

test: setup
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile $(ARGS)

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/snakefmt --check Snakefile rules
	$(BIN)/snakemake --lint

format: setup
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	$(BIN)/snakefmt Snakefile rules

bench: setup
	$(BIN)/python -m benchmarks $(ARGS) $(if $(CORPUS),--corpus "$(CORPUS)") $(if $(GLOVE),--glove "$(GLOVE)")

# After raising a revision: write down what that stage or method now gives.
revisions: setup
	$(BIN)/python -m tests.workflow.expected_outputs $(ARGS)

# The tests on PYTHON, with what pip alone can install.
test-pip:
	$(MAKE) test CONDA= VENV=build/pip-venv

test-wheel: setup
	$(BIN)/pytest tests/system/test_wheel.py $(ARGS)

# Needs root. Slurm gets a network, mounts and processes of its own, which end with the test.
test-cluster: setup $(SLURM_VENV)/.installed
	unshare --net --mount --pid --mount-proc --kill-child \
		$(BIN)/pytest tests/system/test_cluster.py $(ARGS)

test-conda: setup
	$(BIN)/pytest tests/system/test_conda.py $(ARGS)

# Move the pins to the newest releases. A test then says what to change in envs/wordlab.yaml.
pins:
	rm -rf build/pins
	$(MAKE) build/pins/.python VENV=build/pins
	build/pins/bin/python $(INSTALL) ".[dev,gensim,slurm]"
	build/pins/bin/pip list --format freeze --exclude wordlab --exclude pip >$(PINS)

# gensim comes without its dependencies, so that every other library is PyPI's on every machine.
$(VENV)/.python: .python-version
ifneq ($(CONDA),)
	rm -rf $(VENV)
	"$(CONDA)" create $(FORGE) python=$(shell cat .python-version) pip
	"$(CONDA)" install $(FORGE) --no-deps $(shell grep ^gensim== $(PINS))
else
	@$(PYTHON) -c 'import sys; sys.version_info < (3, 14) and sys.exit("wordlab needs Python 3.14 or later: give PYTHON=PATH, or install micromamba")'
	$(PYTHON) -m venv --clear $(VENV)
	@echo "Without micromamba, mamba or conda there is no gensim, and so no engine: gensim, method: fasttext, to_gensim or gensim-data names. Their tests are skipped."
endif
	touch $@

$(VENV)/.installed: $(VENV)/.python pyproject.toml hatch_build.py $(PINS)
	$(BIN)/python $(INSTALL) --constraint $(PINS) --editable ".$$(test -d $(VENV)/conda-meta && echo [gensim])"
	touch $@

$(VENV)/.installed-dev: $(VENV)/.installed
	$(BIN)/python $(INSTALL) --constraint $(PINS) --editable ".[dev]"
	touch $@

$(SLURM_VENV)/.installed: $(VENV)/.installed
	$(BIN)/python -m venv --clear $(SLURM_VENV)
	$(SLURM_VENV)/bin/python $(INSTALL) --constraint $(PINS) --editable ".[slurm]"
	touch $@
