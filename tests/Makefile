# The tests that use the built library and examples. Run through `make test` at the top.

BUILD ?= ../target/tests
EXAMPLES ?= ../examples/build
CFLAGS ?= -O1 -g
CXXFLAGS ?= -O1 -g
# A command to run each C and C++ test under, such as valgrind.
RUNNER ?=

release := ../target/release
flags := -Wall -Wextra -Wpedantic -Werror -I../include -pthread
headers := $(wildcard c/*.h ../include/*)
shared := -L$(release) -lgridplay -Wl,-rpath,"$(CURDIR)/$(release)"
programs := contract compatibility running allocation reload wrapper
wrapped := malloc calloc realloc posix_memalign free pthread_create

.PHONY: all headers programs examples docs

all: headers programs examples docs

headers:
	$(CC) -std=c99 $(flags) -fsyntax-only -x c ../include/gridplay.h
	$(CXX) -std=c++11 $(flags) -fsyntax-only -x c++ ../include/gridplay.h

programs: $(addprefix $(BUILD)/,$(programs))
	for program in $^; do $(RUNNER) $$program $(release)/libgridplay.so || exit; done

examples:
	bash examples.sh $(EXAMPLES)

docs:
	bash docs.sh c cpp console

$(BUILD)/%: link = $(shared)
$(BUILD)/reload: link = -ldl
$(BUILD)/allocation: link = $(release)/libgridplay.a -ldl $(wrapped:%=-Wl,--wrap=%)
$(BUILD)/allocation: $(release)/libgridplay.a

$(BUILD)/%: c/%.c $(headers)
	@mkdir -p $(BUILD)
	$(CC) -std=c11 $(flags) $(CFLAGS) $< -o $@ $(link) -lm

$(BUILD)/%: c/%.cpp $(headers)
	@mkdir -p $(BUILD)
	$(CXX) -std=c++17 $(flags) $(CXXFLAGS) $< -o $@ $(link)
