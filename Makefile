# The front door: `make`, `make run`, `make test`, `make bench`, `make install`.

CARGO ?= cargo
PREFIX ?= /usr/local
LIBDIR ?= lib

version := $(firstword $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml))
soname := libgridplay.so.0
release := target/release
library := $(release)/$(soname)

.PHONY: all library examples run test bench bench-rivals header install uninstall clean

all: examples

library: $(library)

# A file target, so that `sudo make install` after `make` has no need of Cargo.
$(library): Cargo.toml Cargo.lock build.rs $(shell find src -name '*.rs' -o -name '*.toml')
	$(CARGO) build --release --locked --target-dir target
	ln -sf libgridplay.so $@
	touch $@

examples: library
	$(MAKE) -C examples

run: library
	$(MAKE) -C examples run

test: examples
	$(CARGO) test --locked
	$(MAKE) -C tests

bench bench-rivals: library
	$(MAKE) -C tests/bench $@ $(if $(MAPS),MAPS="$(call absolute,$(MAPS),$(CURDIR))")

header: library
	cp "$$(ls -t $(release)/build/gridplay-*/out/gridplay.h | head -n 1)" include/gridplay.h

# The first path, made absolute against the second.
absolute = $(if $(filter /% ~/%,$(firstword $1)),$(patsubst ~/%,$(HOME)/%,$1),$2/$1)
prefix = $(call absolute,$(PREFIX),$(CURDIR))
libdir = $(call absolute,$(LIBDIR),$(prefix))
to_include = $(DESTDIR)$(prefix)/include
to_lib = $(DESTDIR)$(libdir)
to_cmake = $(to_lib)/cmake/gridplay

# What Rust's standard library needs of the system in a static link.
system_libs := -lgcc_s -lutil -lrt -lpthread -lm -ldl -lc

# Fills in the template named first, into the folder named second.
configure = sed -e 's|@VERSION@|$(version)|' -e 's|@SONAME@|$(soname)|' -e 's|@PREFIX@|$(prefix)|' \
	-e 's|@LIBDIR@|$(subst $(prefix)/,$${prefix}/,$(libdir))|' -e 's|@SYSTEM_LIBS@|$(system_libs)|' \
	-e "s|@CMAKE_TO_INCLUDE@|$$(realpath -ms --relative-to="$(to_cmake)" "$(to_include)")|" \
	src/capi/package/$1.in > "$2/$1" && chmod 644 "$2/$1"

install: library
	install -d "$(to_include)" "$(to_lib)/pkgconfig" "$(to_cmake)"
	install -m 644 include/gridplay.h include/gridplay.hpp "$(to_include)"
	install -m 644 $(release)/libgridplay.a "$(to_lib)"
	install -m 755 $(release)/libgridplay.so "$(to_lib)/libgridplay.so.$(version)"
	ln -sf libgridplay.so.$(version) "$(to_lib)/$(soname)"
	ln -sf $(soname) "$(to_lib)/libgridplay.so"
	$(call configure,gridplay.pc,$(to_lib)/pkgconfig)
	$(call configure,gridplay-config.cmake,$(to_cmake))
	$(call configure,gridplay-config-version.cmake,$(to_cmake))

uninstall:
	rm -f "$(to_include)/gridplay.h" "$(to_include)/gridplay.hpp" "$(to_lib)/pkgconfig/gridplay.pc"
	rm -f "$(to_lib)/libgridplay.a" "$(to_lib)/libgridplay.so" "$(to_lib)/$(soname)" \
		"$(to_lib)/libgridplay.so.$(version)"
	rm -f "$(to_cmake)/gridplay-config.cmake" "$(to_cmake)/gridplay-config-version.cmake"
	if [ -d "$(to_cmake)" ]; then rmdir "$(to_cmake)"; fi

clean:
	rm -rf target examples/build
