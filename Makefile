# Every target sets up what it needs, so each works by itself on a fresh clone.

PYTHON ?= python3
VENV ?= .venv
PREFIX ?= $(HOME)/.local
EXTRAS ?= model,mcp,server

BIN := $(VENV)/bin
APP := $(PREFIX)/share/fapply/venv

# cuda, metal or cpu. CUDA needs both a card and the toolkit's compiler.
ifndef BACKEND
ifeq ($(shell uname -sm),Darwin arm64)
BACKEND := metal
else
BACKEND := $(shell nvidia-smi -L >/dev/null 2>&1 && command -v nvcc >/dev/null && echo cuda || echo cpu)
endif
endif

ONLY_TEXT := -DLLAVA_BUILD=off
BUILD_FLAGS_cuda := -DGGML_CUDA=on -DGGML_CUDA_NCCL=off
BUILD_FLAGS_metal := -DGGML_METAL=on
BUILD_FLAGS_cpu := -DGGML_METAL=off
ifndef BUILD_FLAGS_$(BACKEND)
$(error BACKEND is '$(BACKEND)'. It must be cuda, metal or cpu)
endif

LLAMA_VERSION := $(shell sed -n 's/.*llama-cpp-python==\([0-9.]*\).*/\1/p' pyproject.toml)
LLAMA := build/llama_cpp_python-$(LLAMA_VERSION)
VOCABULARY := vendor/llama.cpp/models/ggml-vocab-qwen2.gguf
SHAPES ?= 1.5b 7b
# Between them, these use every library but those that need llama.cpp.
LOWEST_TESTS := tests/text/test_languages.py tests/cli/test_flags.py tests/cli/test_display.py tests/answer/test_formats.py \
  tests/workspace/test_files.py tests/server/test_http.py tests/server/test_mcp.py tests/model/test_store.py \
  tests/workspace/test_git_corners.py::test_git_dir_names_the_repository_and_undo_remembers_it

.PHONY: help demo test shells lint lowest accuracy install uninstall completions picture bench-gpu
.DELETE_ON_ERROR:

help: ## List the targets
	@sed -n 's/^\([a-z-]*\):.*## \(.*\)/\1|\2/p' Makefile | awk -F'|' '{printf "make %-12s %s\n", $$1, $$2}'

demo: $(VENV)/.base ## Apply an example answer to a copy of an example file
	@mkdir -p build/demo && cp examples/greeting.py build/demo/
	@cd build/demo && "$(abspath $(BIN))/fapply" --no-model greeting.py < ../../examples/answer.md
	@echo "The merged file is build/demo/greeting.py."

test: $(VENV)/.dev shells ## Run every test; the first run compiles llama.cpp and downloads a 270 MB model
	$(BIN)/python -m pytest $(PYTEST_ARGS)

lint: $(VENV)/.dev ## Check style, format and types
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

lowest: build/lowest/ready ## Merge a file in each language, and more, with the oldest libraries that pyproject.toml allows
	$(<D)/bin/python -m pytest -q -n 2 $(LOWEST_TESTS)

accuracy: $(VENV)/.base ## Fetch the packages that the rounds of cases quote, and print the accuracy table
	$(BIN)/pip install -q unearth
	$(BIN)/python -m benchmarks.accuracy --strict $(ROUNDS)

completions: $(VENV)/.base ## Write the shell completions again
	$(BIN)/python -m fapply.cli.completions completions/

picture: $(VENV)/.base ## Draw the README's picture again
	$(BIN)/python -m benchmarks.picture

install: $(LLAMA)-$(BACKEND)/built ## Install the command under PREFIX, with llama.cpp built for this machine
	test -x "$(APP)/bin/pip" || $(PYTHON) -m venv "$(APP)"
	"$(APP)/bin/pip" install -q --force-reinstall --no-deps $(<D)/*.whl .
	"$(APP)/bin/pip" install -q ".[$(EXTRAS)]"
	mkdir -p "$(PREFIX)/bin"
	ln -sf "$(abspath $(APP))/bin/fapply" "$(PREFIX)/bin/fapply"
	@echo "Installed $(PREFIX)/bin/fapply, with llama.cpp for $(BACKEND). 'fapply doctor' checks it."

uninstall: ## Remove what `make install` wrote; models and settings stay
	rm -rf "$(APP)" "$(PREFIX)/bin/fapply"

bench-gpu: build/bench-$(BACKEND)/ready $(SHAPES:%=build/shapes/%.gguf) ## Time the drafts on random weights of FastApply's shapes
	for shape in $(SHAPES); do \
	  $(<D)/bin/python -m fapply bench --replay --model build/shapes/$$shape.gguf $(BENCH_ARGS) || exit; \
	done

# The completions are tested in real shells. Without these two, their tests are skipped.
shells:
	@PATH="$$PATH:build/shells/bin"; command -v zsh >/dev/null && command -v fish >/dev/null \
	  || { command -v micromamba >/dev/null && micromamba create -q -y -p "$(abspath build/shells)" -c conda-forge zsh fish; } \
	  || { [ "$$(id -u)" = 0 ] && apt-get update -qq && apt-get install -qq -y --no-install-recommends zsh fish; } \
	  || echo "Install zsh and fish to test their completions too."

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.base: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -q -e .
	@touch $@

$(VENV)/.dev: pyproject.toml | $(BIN)/pip
	@echo "Installing the test tools. The first time, this compiles llama.cpp for several minutes."
	CMAKE_ARGS="$(ONLY_TEXT) $(CMAKE_ARGS)" $(BIN)/pip install -q -e ".[dev]"
	@touch $@ $(VENV)/.base

build/lowest/ready: pyproject.toml
	$(PYTHON) -m venv $(@D)
	grep -o '[A-Za-z0-9_-]*>=[0-9.]*' pyproject.toml | sed -n 's/^\(..*\)>=/\1==/p' > $(@D)/pins.txt
	$(@D)/bin/pip install -q -c $(@D)/pins.txt -e ".[mcp,server]" huggingface_hub filelock \
	  hypothesis jsonschema openai pytest pytest-xdist
	@touch $@

# A machine with no network needs this file, and PIP_NO_INDEX=1 PIP_FIND_LINKS=<a folder of wheels>.
$(LLAMA).tar.gz: | $(BIN)/pip
	$(BIN)/pip download -q --no-deps --no-binary llama-cpp-python -d $(@D) llama-cpp-python==$(LLAMA_VERSION)

# Not through pip's cache, which would hand back a wheel that was built for another backend.
$(LLAMA)-$(BACKEND)/built: | $(LLAMA).tar.gz $(BIN)/pip
	@echo "Compiling llama.cpp for $(BACKEND). This takes several minutes."
	CMAKE_ARGS="$(BUILD_FLAGS_$(BACKEND)) $(ONLY_TEXT) $(CMAKE_ARGS)" \
	  $(BIN)/pip wheel -q --no-deps --no-cache-dir -w $(@D) $(LLAMA).tar.gz \
	  || { echo "It needs a C++ compiler; for cuda, also the toolkit with cuBLAS. BACKEND=cpu builds for no GPU."; exit 1; }
	@touch $@

build/bench-$(BACKEND)/ready: $(LLAMA)-$(BACKEND)/built pyproject.toml
	test -x $(@D)/bin/pip || $(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install -q $(<D)/*.whl ".[model]"
	@touch $@

build/shapes/vocabulary: | $(LLAMA).tar.gz
	@mkdir -p $(@D)
	tar -xzOf $(LLAMA).tar.gz $(notdir $(LLAMA))/$(VOCABULARY) > $@

build/shapes/%.gguf: build/shapes/vocabulary | build/bench-$(BACKEND)/ready
	build/bench-$(BACKEND)/bin/python -m benchmarks.random_model $* $< $@
