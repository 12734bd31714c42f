# Builds the example programs into build/, against the library in this checkout.

BUILD ?= build
CFLAGS ?= -O2
CXXFLAGS ?= -O2

flags := -Wall -Wextra -Wpedantic -I../include
# The programs find the library by a path relative to themselves, so the checkout can move.
link := -L../target/release -lgridplay -lm \
	-Wl,-rpath,'$$ORIGIN/$(shell realpath -m --relative-to=$(BUILD) ../target/release)'

.PHONY: all run library clean

all: $(addprefix $(BUILD)/,ladders maze board tour)

run: all
	$(BUILD)/ladders samples/ladders.txt
	$(BUILD)/maze samples/maze.txt
	$(BUILD)/maze --play samples/door.txt
	$(BUILD)/board samples/classic.txt

library:
	$(MAKE) -C .. library

$(BUILD)/%: %.c $(wildcard *.h) ../include/gridplay.h | library
	@mkdir -p $(BUILD)
	$(CC) -std=c99 $(flags) $(CFLAGS) $< -o $@ $(LDFLAGS) $(link)

$(BUILD)/%: cpp/%.cpp ../include/gridplay.hpp ../include/gridplay.h | library
	@mkdir -p $(BUILD)
	$(CXX) -std=c++17 $(flags) $(CXXFLAGS) $< -o $@ $(LDFLAGS) $(link)

clean:
	rm -rf $(BUILD)
