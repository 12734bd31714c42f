# The front door: `make`, `make run`, `make test`, `make bench`, `make ports`, `make install`,
# `make packages`, `make playground`.

CARGO ?= cargo
RUSTC ?= rustc
PREFIX ?= /usr/local
LIBDIR ?= lib
PACKAGES ?= target/packages

include src/capi/package/system.mk

version := $(firstword $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml))
archive := $(release)/libgridplay.a
target_flag := $(if $(RUST_TARGET),--target $(RUST_TARGET))
# For another system, the C compiler that is named links the shared library.
ifneq ($(and $(RUST_TARGET),$(shared),$(filter-out default,$(origin CC))),)
linker_flag := --config 'target.$(RUST_TARGET).linker="$(CC)"'
endif

.PHONY: all library examples run test ports bench bench-commands bench-rivals header install uninstall packages npm playground clean

all: examples

library: $(archive) $(soname:%=$(release)/%) $(release)/pointer-size

# These are file targets, so that `sudo make install` after `make` has no need of Rust.
$(archive): Cargo.toml Cargo.lock build.rs $(shell find src -name '*.rs' -o -name '*.toml' -o -name '*.h.in')
	$(CARGO) build --release --locked --target-dir $(TARGET_DIR) $(target_flag) $(linker_flag) $(CARGO_FLAGS)
	touch $@

$(soname:%=$(release)/%): | $(archive)
	ln -sf $(shared) $@

$(release)/pointer-size: | $(archive)
	@bits=$$($(RUSTC) --print cfg $(target_flag) | sed -n 's/target_pointer_width="\(.*\)"/\1/p') && \
		[ "$$bits" ] && echo $$((bits / 8)) > $@

examples: library
	$(MAKE) -C examples

run: library
	$(MAKE) -C examples run

test: examples
	$(CARGO) test --locked
	$(MAKE) -C tests

ports:
	bash tests/ports/run.sh $(PORTS)

# The path, made absolute.
absolute = $(if $(filter /% ~/%,$(firstword $1)),$(patsubst ~/%,$(HOME)/%,$1),$(CURDIR)/$1)

bench bench-commands bench-rivals: library
	$(MAKE) -C tests/bench $@ $(foreach folder,MAPS LEVELS,$(if $($(folder)),$(folder)="$(call absolute,$($(folder)))"))

header: library
	cp "$$(ls -t $(release)/build/gridplay-*/out/gridplay.h | head -n 1)" include/gridplay.h

export PREFIX LIBDIR DESTDIR
install: library
install uninstall:
	@version=$(version) release=$(release) format=$(format) shared=$(shared) soname=$(soname) \
		system_libs='$(strip $(system_libs))' sh src/capi/package/install.sh $@

# The packages for users who have no Rust: the C library, the wheel and the npm package.
packages: library npm
	version=$(version) system=$(or $(RUST_TARGET),$$($(RUSTC) --print host-tuple)) format=$(format) \
		shared=$(shared) MAKE='$(MAKE)' sh src/capi/package/pack.sh "$(call absolute,$(PACKAGES))"

npm:
	$(MAKE) -C examples/js PACKAGES="$(call absolute,$(PACKAGES))"

playground:
	$(MAKE) -C examples/playground

clean:
	rm -rf target examples/build
