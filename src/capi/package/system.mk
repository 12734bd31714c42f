# What every makefile needs to know about the system that it builds for. That is this one, unless
# RUST_TARGET names another. Paths are from the top of the checkout.

TARGET_DIR ?= target
release := $(TARGET_DIR)/$(if $(RUST_TARGET),$(RUST_TARGET)/)release

system_name := $(or $(RUST_TARGET),$(shell uname -s))
named = $(strip $(foreach word,$1,$(findstring $(word),$(system_name))))

# `shared` is the shared library as Cargo names it, and `soname` the name by which programs load it.
# `own_folder` stands, in an rpath, for the folder of the program.
# `system_libs` is what a static link needs besides the compiler's own libraries.
ifneq ($(call named,apple Darwin),)
format := mach-o
shared := libgridplay.dylib
soname := libgridplay.0.dylib
own_folder := @loader_path
else ifneq ($(call named,windows MINGW MSYS),)
format := pe
shared := gridplay.dll
exe := .exe
system_libs := -lntdll -lsynchronization
else ifneq ($(call named,wasm),)
format := wasm
else ifneq ($(findstring musl,$(RUST_TARGET)),)
format := elf
else ifneq ($(call named,android),)
format := elf
shared := libgridplay.so
own_folder := $$ORIGIN
system_libs := -lm -ldl
else
format := elf
shared := libgridplay.so
soname := libgridplay.so.0
own_folder := $$ORIGIN
system_libs := -lpthread -lm $(if $(call named,linux Linux),-ldl)
endif
