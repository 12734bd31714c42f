# Builds the example programs into build/, against the library in this checkout.

include ../src/capi/package/system.mk

BUILD ?= $(if $(RUST_TARGET),../$(release)/examples,build)
CFLAGS ?= -O2
CXXFLAGS ?= -O2

games := ladders maze board
flags := -Wall -Wextra -Wpedantic -I../include
# From build/ the programs find the library by a relative path, so that the checkout can move.
library_path := $(if $(filter build,$(BUILD)),$(own_folder)/../..,$(CURDIR)/..)/$(release)
rpath := -Wl,-rpath,'$(library_path)'
link := -L../$(release) -lgridplay -lm $(if $(own_folder),$(rpath))

.PHONY: all run library clean

all: $(foreach program,$(games) $(games:%=short_%) tour,$(BUILD)/$(program)$(exe))

run: all
	$(BUILD)/short_ladders
	$(BUILD)/short_maze
	$(BUILD)/short_board
	$(BUILD)/ladders samples/ladders.txt
	$(BUILD)/maze samples/maze.txt
	$(BUILD)/maze --play samples/door.txt
	$(BUILD)/board samples/classic.txt

# Windows has no rpath, and looks for a DLL beside the program.
library:
	$(MAKE) -C .. library
	@mkdir -p $(BUILD)
	$(if $(exe),cp ../$(release)/$(shared) $(BUILD))

$(BUILD)/%$(exe): %.c $(wildcard *.h) ../include/gridplay.h | library
	$(CC) -std=c99 $(flags) $(CFLAGS) $< -o $@ $(LDFLAGS) $(link)

$(BUILD)/short_%$(exe): short/%.c ../include/gridplay.h | library
	$(CC) -std=c99 $(flags) $(CFLAGS) $< -o $@ $(LDFLAGS) $(link)

$(BUILD)/%$(exe): cpp/%.cpp ../include/gridplay.hpp ../include/gridplay.h | library
	$(CXX) -std=c++17 $(flags) $(CXXFLAGS) $< -o $@ $(LDFLAGS) $(link)

clean:
	rm -rf $(BUILD)
