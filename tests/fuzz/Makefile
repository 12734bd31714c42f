# Fuzzes with clang's libFuzzer: `make -C tests/fuzz SECONDS=300`, or a short seeded run without.

root := ../..
build := $(root)/target/fuzz
library := $(build)/release/libgridplay.a
targets := calls ladders maze board
limit := $(if $(SECONDS),-max_total_time=$(SECONDS),-seed=1 -runs=10000)
compile := clang -g -O1 -Wall -Wextra -Werror -I$(root)/include -I$(root)/examples \
	-fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all

.PHONY: all $(targets)

all: $(targets)

$(targets): %: $(build)/%
	mkdir -p $(build)/corpus/$@
	$< $(limit) -max_len=1024 -timeout=60 -close_fd_mask=3 -verbosity=0 -print_funcs=0 \
		-artifact_prefix=$(build)/ $(build)/corpus/$@ $(root)/examples/samples

$(build)/calls: calls.c $(wildcard *.h) $(library)
	$(compile) $< $(library) -o $@

$(build)/%: program.c $(wildcard $(root)/examples/*.[ch]) $(library)
	$(compile) -DPROGRAM=$* $< $(library) -o $@

# The library reports its coverage too, and an overflow or a failed assertion is GRIDPLAY_INTERNAL.
$(library): $(shell find $(root)/src -name '*.rs')
	cargo rustc --release --locked --crate-type staticlib --target-dir $(build) \
		--config profile.release.opt-level=1 -- \
		-Cdebug-assertions -Coverflow-checks -Cpasses=sancov-module \
		$(addprefix -Cllvm-args=-sanitizer-coverage-,level=3 inline-8bit-counters pc-table)
