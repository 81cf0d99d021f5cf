PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --prefer-binary
LANGUAGES := en zh-Hant zh-Hans

# The site links any PDF or EPUB in this folder that matches the present text.
export KANHU_BOOKS ?= _build/books

.PHONY: html test quick lint serve exports tei json txt epub pdf bench computed fonts register release clean
.PHONY: watch doctest linkcheck text latexpdf dirhtml singlehtml unsound

html: .venv/.fast
	$(BIN)/kanhu build _build/html

test: .venv/.test .venv/.fast .venv/.openspiel node_modules/.installed
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile $(ARGS)

quick: .venv/.test
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile -m "not slow" $(ARGS)

lint: .venv/.lint node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

serve: html
	$(BIN)/kanhu serve _build/html

watch: .venv/.base
	$(BIN)/kanhu serve --watch

# Sphinx's own builders, in one language. For another: O="-D language=zh_TW", or zh_CN.
doctest linkcheck text latexpdf dirhtml singlehtml: .venv/.base
	$(BIN)/sphinx-build -M $@ source _build -c . --fail-on-warning $(O)

exports: tei json txt epub pdf

tei json txt: .venv/.base
	for lang in $(LANGUAGES); do \
		$(BIN)/kanhu export $@ _build/exports/kanhu-$$lang.$(subst tei,xml,$@) --lang $$lang || exit; \
	done

pdf: .venv/.pdf
epub pdf: .venv/.base
	for lang in $(LANGUAGES); do \
		$(BIN)/kanhu export $@ $(KANHU_BOOKS)/kanhu-$$lang.$@ --lang $$lang || exit; \
	done
	$(BIN)/kanhu build _build/html

bench: .venv/.bench
	@for script in tests/benchmarks/bench_$(or $(ONLY),*).py; do \
		echo "== $$script"; PYTHONPATH=. $(BIN)/python $$script || exit; \
	done

computed: .venv/.fast
	$(BIN)/python -m kanhu_edition.claims.stored.remake $(ARGS)

fonts: .venv/.test
	$(BIN)/python -m kanhu_edition.theme.fonts

register: .venv/.base
	$(BIN)/python -m kanhu_edition.release.checking $(ARGS)

release: .venv/.fast
	$(BIN)/python -m kanhu_edition.release.making "$(VERSION)" $(ARGS)

clean:
	rm -rf _build

# An environment is made anew unless its own pip runs. That of one which was half made, moved or
# copied, or whose Python has gone, does not.
OWN_PIP := $(shell $(BIN)/pip --version 2>/dev/null | grep -cF "$$(cd .venv 2>/dev/null && pwd -P)/")
.venv/pyvenv.cfg: $(if $(filter 1,$(OWN_PIP)),,unsound)
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed; name it with PYTHON=…")'
	$(PYTHON) -m venv --clear .venv

.venv/.base: pyproject.toml .venv/pyvenv.cfg
	$(INSTALL) --editable .
	@touch $@

.venv/.pdf .venv/.test .venv/.lint .venv/.bench: .venv/.%: pyproject.toml .venv/pyvenv.cfg
	$(INSTALL) --editable '.[$*]'
	@touch $@ .venv/.base

# Some machines have no wheels for these. Without Numba the answers are the same, but slower.
.venv/.fast .venv/.openspiel: .venv/.%: pyproject.toml .venv/pyvenv.cfg | .venv/.base
	@$(INSTALL) --only-binary llvmlite,numba,open-spiel --editable '.[$*]' && touch $@ \
		|| echo "pip could not install the extra $*; going on without it (touch $@ to stop trying)"

# The tests that need these packages say so and are skipped, except under CI.
node_modules/.installed: package.json
	@npm install --silent --no-package-lock --no-audit --no-fund && touch $@ \
		|| echo "npm could not install the JavaScript checks; going on without them"
