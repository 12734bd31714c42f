# The tests that use the built library and examples. Run through `make test` at the top.

include ../src/capi/package/system.mk

BUILD ?= ../target/tests
EXAMPLES ?= ../examples/build
CFLAGS ?= -O1 -g
CXXFLAGS ?= -O1 -g
# A command to run each C and C++ test under, such as valgrind.
RUNNER ?=
# The vector levels to run them at.
LEVELS ?= $$($(BUILD)/vector_level --list)

flags := -Wall -Wextra -Wpedantic -Werror -I../include -Ic -pthread
headers := $(wildcard c/*.h hosts/*.h ../include/*)
archive := ../$(release)/libgridplay.a
# These stand in for the system's functions through the linker's --wrap, which Apple's lacks.
wrapping := allocation thread_count
left_out := $(if $(filter elf,$(format)),,$(wrapping) reload)
left_out += $(if $(filter x86_64 amd64 i%86 aarch64 arm64,$(shell uname -m)),,float_mode)
tests_in = $(addprefix run-,$(filter-out $(left_out),$(basename $(notdir $(wildcard $1/*.c $1/*.cpp)))))

vpath %.c c hosts
vpath %.cpp c hosts

.PHONY: all headers programs hosts examples releases docs
.SECONDARY:

all: headers programs hosts examples releases docs

headers:
	$(CC) -std=c99 $(flags) -fsyntax-only -x c ../include/gridplay.h
	$(CXX) -std=c++11 $(flags) -fsyntax-only -x c++ ../include/gridplay.h

programs: $(call tests_in,c)

hosts: $(call tests_in,hosts)

run-%: $(BUILD)/% $(BUILD)/vector_level
	@levels="$(LEVELS)" && for level in $${levels:?}; do \
		echo "$* at $$level" && GRIDPLAY_VECTOR_LEVEL=$$level $(RUNNER) $< ../$(release)/$(shared) || exit; \
	done

examples:
	for programs in ladders maze board short; do bash examples/$$programs.sh $(EXAMPLES) || exit; done

releases:
	CC="$(CC)" CXX="$(CXX)" bash abi/releases.sh

docs:
	bash docs.sh c cpp console

link = -L../$(release) -lgridplay -Wl,-rpath,"$(CURDIR)/../$(release)"
$(BUILD)/reload: link = -ldl
$(wrapping:%=$(BUILD)/%): link = $(archive) $(system_libs) $(wrapped:%=-Wl,--wrap=%)
$(wrapping:%=$(BUILD)/%): $(archive)
$(BUILD)/allocation: wrapped := malloc calloc realloc posix_memalign free pthread_create
$(BUILD)/thread_count: wrapped := pthread_create

$(BUILD)/%: %.c $(headers)
	@mkdir -p $(BUILD)
	$(CC) -std=c11 $(flags) $(CFLAGS) $< -o $@ $(link) -lm

$(BUILD)/%: %.cpp $(headers)
	@mkdir -p $(BUILD)
	$(CXX) -std=c++17 $(flags) $(CXXFLAGS) $< -o $@ $(link)
