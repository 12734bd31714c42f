# Run through the top Makefile, which builds the library first.

root := ../..
build := $(root)/target/bench
release := $(root)/target/release
base_commit := $(if $(BASE),$(shell git rev-parse --short --verify '$(BASE)^{commit}' || echo unknown))
base := $(base_commit:%=$(build)/%/target/release/libgridplay.so)
SECTION ?= all
# Give another, which has the package's dependencies and matplotlib, to install nothing.
PYTHON ?= $(build)/package/bin/python

.PHONY: bench bench-rivals bench-commands

compile = $(CXX) -std=c++17 -O3 -march=native -Wall -Wextra $(CXXFLAGS) -I. -I$(root)/include

run = $(build)/bench "$(base)" $1 "$(MAPS)" "$(LEVELS)" "$(ONLY)"

bench: $(build)/bench $(base)
	$(call run,$(SECTION))
ifeq ($(SECTION),all)
	GRIDPLAY_VECTOR_LEVEL=avx2 $(call run,ladders)
endif

$(build)/%.o: %.cpp $(wildcard *.hpp) $(root)/include/gridplay.h
	mkdir -p $(@D)
	$(compile) -c $< -o $@

$(build)/bench: $(patsubst %.cpp,$(build)/%.o,$(wildcard *.cpp sections/*.cpp))
	$(CXX) $^ -o $@ -L$(release) -lgridplay -ldl -Wl,-rpath,'$$ORIGIN/../release'

$(build)/%/target/release/libgridplay.so:
	mkdir -p $(build)/$*
	git -C $(root) archive $* | tar -x -C $(build)/$*
	cd $(build)/$* && cargo build --release --locked

bench-rivals: $(build)/venv/installed
	OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 PYTHONPATH=$(root)/examples/python \
		$(build)/venv/bin/python -B rivals/compare.py $(SQUARES) $(ONLY)

$(build)/venv/installed:
	python3 -m venv $(build)/venv
	$(build)/venv/bin/pip install --quiet scipy stormpy==1.14.0
	touch $@

# An installed package has its byte code, so here it is kept too, outside the sources.
bench-commands: $(build)/small_rooms $(if $(filter $(build)/%,$(PYTHON)),$(build)/package/installed)
	for script in commands/time_*.py; do \
		PYTHONDONTWRITEBYTECODE= PYTHONPYCACHEPREFIX="$(CURDIR)/$(build)/byte-code" \
			PYTHONPATH=$(root)/examples/python $(PYTHON) $$script || exit; \
	done

$(build)/small_rooms: commands/small_rooms.cpp $(wildcard *.hpp)
	mkdir -p $(build)
	$(compile) $< -o $@

$(build)/package/installed: $(root)/examples/python/pyproject.toml
	python3 -m venv $(@D)
	python3 -c 'import tomllib; print(*tomllib.load(open("$<", "rb"))["project"]["dependencies"], sep="\n")' \
		| $(@D)/bin/pip install --quiet matplotlib -r /dev/stdin
	touch $@
