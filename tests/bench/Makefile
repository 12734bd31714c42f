# Run through the top Makefile, which builds the library first.

root := ../..
build := $(root)/target/bench
release := $(root)/target/release
base_commit := $(if $(BASE),$(shell git rev-parse --short --verify '$(BASE)^{commit}' || echo unknown))
base := $(base_commit:%=$(build)/%/target/release/libgridplay.so)
SECTION ?= all

.PHONY: bench bench-rivals

run = $(build)/bench "$(base)" $1 "$(MAPS)" "$(LEVELS)" "$(ONLY)"

bench: $(build)/bench $(base)
	$(call run,$(SECTION))
ifeq ($(SECTION),all)
	GRIDPLAY_VECTOR_LEVEL=avx2 $(call run,ladders)
endif

$(build)/%.o: %.cpp $(wildcard *.hpp) $(root)/include/gridplay.h
	mkdir -p $(build)
	$(CXX) -std=c++17 -O3 -march=native -Wall -Wextra $(CXXFLAGS) -I$(root)/include -c $< -o $@

$(build)/bench: $(patsubst %.cpp,$(build)/%.o,$(wildcard *.cpp))
	$(CXX) $^ -o $@ -L$(release) -lgridplay -ldl -Wl,-rpath,'$$ORIGIN/../release'

$(build)/%/target/release/libgridplay.so:
	mkdir -p $(build)/$*
	git -C $(root) archive $* | tar -x -C $(build)/$*
	cd $(build)/$* && cargo build --release --locked

bench-rivals: $(build)/venv/installed
	OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 PYTHONPATH=$(root)/examples/python \
		$(build)/venv/bin/python -B rivals.py $(SQUARES) $(ONLY)

$(build)/venv/installed:
	python3 -m venv $(build)/venv
	$(build)/venv/bin/pip install --quiet scipy stormpy==1.14.0
	touch $@
