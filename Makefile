# Needs only python3 (3.15 or newer) and make. Every path is relative, so the checkout's may hold spaces.
PYTHON ?= python3
UV_VERSION := 0.14.0
UV := UV_SYSTEM_CERTS=1 .bootstrap/bin/uv
# Named after the Python that it needs, so that environments made with an older one are made again.
BOOTSTRAP := .bootstrap/.python-3.15-uv-$(UV_VERSION)
LOCK := $(UV) pip compile -q --upgrade --universal --generate-hashes --no-header --no-annotate
PLATFORMS := x86_64-manylinux_2_28 aarch64-manylinux_2_28 x86_64-apple-darwin aarch64-apple-darwin
RIVAL_PYTHON := 3.14
PRESSROW := .venv/bin/pressrow
# Where Python is told to write no bytecode, each run would compile every library. Their tests are half of the work.
BYTECODE := .venv/bin/python -m compileall -j 0 -x '/(tests?|jedi|debugpy|statsmodels)/' src .venv/lib >/dev/null 2>&1

# These reach the shell as variables, never as code, so any text is safe in them.
# Only make's own command line sets them: names this common are often in the environment by chance.
OPTIONS := DATA AS_OF OUT EDITION SITE CORRECTION
$(foreach name,$(OPTIONS),$(eval export PRESSROW_$(name) := $$(if $$(filter command,$$(origin $(name))),$$(value $(name)))))

# A feed that fails need not cost the week: `make data report` builds what it can, and still ends with a failing code.
ifneq ($(filter data,$(MAKECMDGOALS)),)
MAKEFLAGS += --keep-going
endif

.DEFAULT_GOAL := help
.NOTPARALLEL:
.PHONY: help setup report preview edit settle data articles publish lab test quick lint bench lock

help: ## List the targets
	@sed -n 's/^\([a-z]*\):.*## \(.*\)/make \1: \2/p' Makefile

setup: .venv/.run ## Install Python packages, CmdStan and Quarto, and compile the models
	@$(PRESSROW) setup

report: .venv/.run ## Build a draft edition [DATA=path] [AS_OF=2025-01-13] [OUT=build]
	@$(PRESSROW) report $${PRESSROW_DATA:+--data "$$PRESSROW_DATA"} $${PRESSROW_AS_OF:+--as-of "$$PRESSROW_AS_OF"} \
		--out "$${PRESSROW_OUT:-build}"

preview: .venv/.run ## Serve the draft, and rebuild it on each save [DATA=path] [AS_OF=2025-01-13]
	@$(PRESSROW) preview $${PRESSROW_DATA:+--data "$$PRESSROW_DATA"} $${PRESSROW_AS_OF:+--as-of "$$PRESSROW_AS_OF"} \
		--out "$${PRESSROW_OUT:-build}"

edit settle: .venv/.run $(filter report,$(MAKECMDGOALS))
	@$(PRESSROW) $@ "$${PRESSROW_EDITION:-$${PRESSROW_OUT:-build}$${PRESSROW_AS_OF:+/$$PRESSROW_AS_OF}}"
edit: ## Write the latest draft's column to weeks/<date>.md, for you to change [AS_OF=2025-01-13]
settle: ## Say that your words stand, after new data have changed the facts under them

data: .venv/.run ## Download or update real NBA data in data/
	@$(PRESSROW) data

articles: .venv/.run ## Rebuild the two source articles on their own data [OUT=build/articles]
	@$(PRESSROW) data --articles
	@for name in referees teams; do \
		$(PRESSROW) report --params params/articles/$$name.yml --out "$${PRESSROW_OUT:-build/articles}" || exit; done

publish: .venv/.run $(filter report,$(MAKECMDGOALS)) ## Add the latest draft to the archive [EDITION=build/2025-01-13] [SITE=site] [CORRECTION=text]
	@$(PRESSROW) publish "$${PRESSROW_EDITION:-$${PRESSROW_OUT:-build}$${PRESSROW_AS_OF:+/$$PRESSROW_AS_OF}}" \
		--site "$${PRESSROW_SITE:-site}" $${PRESSROW_CORRECTION:+--correction "$$PRESSROW_CORRECTION"}

lab: .venv/.lab ## Open the notebooks in JupyterLab
	@$(PRESSROW) lab

test: lint setup ## Lint, then run the tests; PRESSROW_SHARED names the folder of real data
	.venv/bin/python -m pytest -n 2 --dist loadfile --no-loadscope-reorder

quick: .venv/.dev ## The tests of wording, prose and params, which need no tools or data
	.venv/bin/python -m pytest -n 2 -q tests/page/test_prose.py tests/page/test_text.py tests/test_settings.py tests/teams/test_*_wording.py

lint: .venv/.dev ## ruff, mypy and the import layers
	.venv/bin/ruff check
	.venv/bin/ruff format --check
	.venv/bin/mypy
	for folder in $(sort $(dir $(wildcard reports/*/*.py))); do .venv/bin/mypy $$folder || exit; done # their names repeat
	.venv/bin/lint-imports

bench: .venv/.dev .rival/.installed setup ## Measure speed and run the full simulation studies; needs PRESSROW_SHARED
	PYTHONPATH=tests .venv/bin/python -m benchmarks $(ONLY)

lock: $(BOOTSTRAP) ## Lock the latest Python packages, and check that each platform has wheels of them all
	$(LOCK) pyproject.toml --group build -o requirements/run.txt
	for group in dev lab; do $(LOCK) --group $$group -c requirements/run.txt -o requirements/$$group.txt || exit; done
	$(LOCK) --python-version $(RIVAL_PYTHON) --group rival -o requirements/rival.txt
	for platform in $(PLATFORMS); do MACOSX_DEPLOYMENT_TARGET=14.0 $(UV) pip compile -q --only-binary :all: \
		--python-platform $$platform requirements/run.txt requirements/dev.txt requirements/lab.txt >/dev/null || exit; done

$(BOOTSTRAP):
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 15) else "error: pressrow needs Python 3.15 or newer. Name one with PYTHON=.")'
	@echo "Installing uv $(UV_VERSION)"
	@$(PYTHON) -m venv --clear .bootstrap
	@.bootstrap/bin/python -m pip install --quiet --disable-pip-version-check uv==$(UV_VERSION)
	@rm -rf .venv
	@touch $@

.venv/.run: requirements/run.txt pyproject.toml $(BOOTSTRAP)
	@echo "Installing Python packages"
	@$(UV) venv --quiet --allow-existing --python .bootstrap/bin/python .venv
	@$(UV) pip install --python .venv --require-hashes -r requirements/run.txt
	@$(UV) pip install --quiet --python .venv --no-deps --no-build-isolation --editable .
	@nice $(BYTECODE) & # on the core that is idle while Stan's headers compile
	@touch $@

.venv/.dev .venv/.lab: .venv/.%: requirements/%.txt .venv/.run
	@$(UV) pip install --quiet --python .venv --require-hashes -r $<
	@$(BYTECODE) || true
	@touch $@

# nutpie, the sampler benchmark's rival, has no build for Python 3.15.
.rival/.installed: requirements/rival.txt $(BOOTSTRAP)
	@$(UV) venv --quiet --clear --no-project --python $(RIVAL_PYTHON) .rival
	@$(UV) pip install --quiet --python .rival --require-hashes -r $<
	@touch $@
