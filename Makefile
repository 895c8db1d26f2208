PYTHON ?= python$(shell cat .python-version)
BIN := .venv/bin
DATA ?= $(CROSSEXAM_DATA)

.PHONY: setup demo test lint reproduce bench accuracy probing probing-demo wheel

setup: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --no-compile --constraint constraints.txt --editable '.[dagster,ray,dev]'
	touch $@

demo: setup
	$(BIN)/crossexam build
	$(BIN)/crossexam explain unfair clause-36

# The slow builds are collected first. Kept in that order, they leave no long tail.
test: setup
	$(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/sqlfluff lint --processes 2 models optional_models python_jobs tests/dbt

reproduce: setup
	$(BIN)/python benchmarks/reproduce.py "$(DATA)"

bench: setup
	$(BIN)/python benchmarks/commands.py
	$(BIN)/python benchmarks/scale.py

accuracy: setup
	$(BIN)/python benchmarks/accuracy.py --data "$(DATA)"

probing: setup
	$(BIN)/python benchmarks/probing.py "$(DATA)"

probing-demo: setup
	$(BIN)/python benchmarks/probing.py --synthetic

wheel: setup
	$(BIN)/pip wheel --no-deps --wheel-dir dist .
