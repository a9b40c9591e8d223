# make test-python, make lint-python, make bench-python [SPRITES=folder]
# They use the system's Python with its packages, so they need nothing from PyPI but perhaps ruff.

SYSTEM_PYTHON ?= /usr/bin/python3
PYTHON_PACKAGES := gcc libc6-dev python3-dev python3-venv python3-pip python3-setuptools \
	python3-wheel python3-pytest python3-pygame python3-numpy python3-pil python3-zstandard mypy
PYTHON_DIR := $(BUILD)/python
PYTHON_ENV := $(PYTHON_DIR)/env
RUFF := $(or $(shell command -v ruff),$(PYTHON_DIR)/ruff/bin/ruff)
PYTHON_FILES = $(shell git ls-files --cached --others --exclude-standard '*.py' '*.pyi')
PYTHON_TESTS = $(foreach file,$(PYTHON_FILES),$(if $(findstring /tests/,/$(file)),$(file)))

.PHONY: wheel python-env test-python lint-python bench-python

wheel:
	@scripts/need $(PYTHON_PACKAGES)
	rm -rf $(PYTHON_DIR)/wheel $(PYTHON_DIR)/setuptools
	$(SYSTEM_PYTHON) -m pip wheel -q --no-index --no-build-isolation -w $(PYTHON_DIR)/wheel .

python-env: wheel
	$(SYSTEM_PYTHON) -m venv --clear --without-pip --system-site-packages $(PYTHON_ENV)
	$(PYTHON_ENV)/bin/python -m pip install -q --no-index $(PYTHON_DIR)/wheel/*.whl

test-python: python-env
	HITMASK_SHARED=$(abspath $(SHARED)) $(PYTHON_ENV)/bin/python -m pytest -q -rs

$(PYTHON_DIR)/ruff/bin/ruff:
	if command -v micromamba >/dev/null; then \
		micromamba create -y -q -p $(abspath $(PYTHON_DIR))/ruff -c conda-forge --no-deps ruff; \
	else \
		$(SYSTEM_PYTHON) -m venv $(PYTHON_DIR)/ruff && $(PYTHON_DIR)/ruff/bin/pip install -q ruff; \
	fi

lint-python: $(RUFF)
	@scripts/need $(PYTHON_PACKAGES) clang-tidy clang-format
	$(RUFF) check $(PYTHON_FILES)
	$(RUFF) format --check $(PYTHON_FILES)
	$(SYSTEM_PYTHON) -m mypy $(filter-out $(PYTHON_TESTS),$(PYTHON_FILES))
	clang-format --dry-run -Werror bindings/python/native/*.[ch]
	ls bindings/python/native/*.c | xargs -P $(JOBS) -I {} clang-tidy --quiet $(TIDY_OPTIONS) {} \
		-- -std=c11 -Wall -Wextra -Wconversion -Wshadow -Werror -Iinclude -isystem \
		"$$($(SYSTEM_PYTHON) -c 'import sysconfig; print(sysconfig.get_path("include"))')"

bench: bench-python

bench-python: python-env
	$(PYTHON_ENV)/bin/python bench/python_calls.py "$(SPRITES)"
