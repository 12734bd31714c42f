# Run through the top Makefile, which builds the library first.

root := ../..
build := $(root)/target/bench
release := $(root)/target/release
SECTION ?= all

.PHONY: bench bench-rivals

bench: $(build)/bench
	$< $(SECTION) $(if $(MAPS),"$(MAPS)")
ifeq ($(SECTION),all)
	for section in ladders maze; do GRIDPLAY_VECTOR_LEVEL=avx2 $< $$section || exit; done
endif

$(build)/bench: bench.cpp $(wildcard *.hpp) $(root)/include/gridplay.h
	mkdir -p $(build)
	$(CXX) -std=c++17 -O3 -march=native -Wall -Wextra $(CXXFLAGS) -I$(root)/include $< -o $@ \
		-L$(release) -lgridplay -Wl,-rpath,'$$ORIGIN/../release'

bench-rivals: $(build)/venv/installed
	OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 PYTHONPATH=$(root)/examples/python \
		$(build)/venv/bin/python -B rivals.py $(SQUARES)

$(build)/venv/installed:
	python3 -m venv $(build)/venv
	$(build)/venv/bin/pip install --quiet scipy stormpy==1.14.0
	touch $@
