# For add_subdirectory, FetchContent and `cmake --install`. It has Cargo build the library in the
# build folder, and defines the installed package's targets: gridplay::gridplay and gridplay::static.
cmake_minimum_required(VERSION 3.16)
project(gridplay C)

set(GRIDPLAY_RUST_TARGET "" CACHE STRING "Rust's name for the target, when cross-compiling")
find_program(GRIDPLAY_CARGO cargo HINTS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin")
if(NOT GRIDPLAY_CARGO)
  message(FATAL_ERROR "gridplay is built with Rust 1.93 or later, and cargo was not found")
elseif(CMAKE_CROSSCOMPILING AND NOT GRIDPLAY_RUST_TARGET)
  message(FATAL_ERROR "Set GRIDPLAY_RUST_TARGET to cross-compile, as in aarch64-linux-android")
endif()

# The parent project may have variables of the same names.
foreach(name target_flag system_libs soname import_library seal)
  set(${name} "")
endforeach()

set(target_dir "${PROJECT_BINARY_DIR}/cargo")
set(build "${GRIDPLAY_CARGO}" build --release --locked --target-dir "${target_dir}")
set(release "${target_dir}/release")
if(GRIDPLAY_RUST_TARGET)
  set(release "${target_dir}/${GRIDPLAY_RUST_TARGET}/release")
  list(APPEND build --target ${GRIDPLAY_RUST_TARGET})
  if(NOT MSVC)
    list(APPEND build --config "target.${GRIDPLAY_RUST_TARGET}.linker='${CMAKE_C_COMPILER}'")
  endif()
  if(CMAKE_C_COMPILER_TARGET AND NOT MSVC)
    set(target_flag "--target=${CMAKE_C_COMPILER_TARGET}")
    list(APPEND build --config "target.${GRIDPLAY_RUST_TARGET}.rustflags=['-Clink-arg=${target_flag}']")
  endif()
endif()

# `built` is the shared library as Cargo names it, and `loaded` the name by which programs load it.
if(WIN32)
  set(format pe)
  set(built gridplay.dll)
  set(loaded gridplay.dll)
  set(system_libs ntdll synchronization)
  if(MSVC)
    list(APPEND system_libs userenv ws2_32 dbghelp)
  endif()
elseif(APPLE)
  set(format mach-o)
  set(built libgridplay.dylib)
  set(loaded libgridplay.0.dylib)
  set(soname @rpath/${loaded})
else()
  set(format elf)
  set(built libgridplay.so)
  set(loaded libgridplay.so.0)
  set(system_libs pthread m ${CMAKE_DL_LIBS})
  if(ANDROID)
    set(loaded libgridplay.so)
    list(REMOVE_ITEM system_libs pthread)
  endif()
  set(soname ${loaded})
endif()

set(shared "${PROJECT_BINARY_DIR}/${loaded}")
if(MSVC)
  set(import_library "${release}/gridplay.dll.lib")
  set(archive "${release}/gridplay.lib")
else()
  if(WIN32)
    set(import_library "${release}/libgridplay.dll.a")
  endif()
  set(archive "${PROJECT_BINARY_DIR}/libgridplay.a")
  set(seal COMMAND "${CMAKE_COMMAND}" -E env "CC=${CMAKE_C_COMPILER} ${target_flag}"
    "AR=${CMAKE_AR}" "OBJCOPY=${CMAKE_OBJCOPY}"
    sh src/capi/package/seal.sh ${format} "${release}/libgridplay.a" "${archive}")
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*)
add_custom_command(OUTPUT "${shared}" "${archive}" ${import_library}
  COMMAND ${build}
  COMMAND "${CMAKE_COMMAND}" -E copy "${release}/${built}" "${shared}"
  ${seal}
  DEPENDS Cargo.toml Cargo.lock build.rs ${sources}
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  VERBATIM USES_TERMINAL)
add_custom_target(gridplay_build ALL DEPENDS "${shared}" "${archive}")

add_library(gridplay::gridplay SHARED IMPORTED GLOBAL)
add_dependencies(gridplay::gridplay gridplay_build)
set_target_properties(gridplay::gridplay PROPERTIES
  IMPORTED_LOCATION "${shared}"
  IMPORTED_SONAME "${soname}"
  IMPORTED_IMPLIB "${import_library}"
  INTERFACE_COMPILE_DEFINITIONS "$<$<PLATFORM_ID:Windows>:GRIDPLAY_DLL>"
  INTERFACE_INCLUDE_DIRECTORIES "${PROJECT_SOURCE_DIR}/include")

add_library(gridplay::static STATIC IMPORTED GLOBAL)
add_dependencies(gridplay::static gridplay_build)
set_target_properties(gridplay::static PROPERTIES
  IMPORTED_LOCATION "${archive}"
  INTERFACE_LINK_LIBRARIES "${system_libs}"
  INTERFACE_INCLUDE_DIRECTORIES "${PROJECT_SOURCE_DIR}/include")

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" is_top_level)
option(GRIDPLAY_INSTALL "Install gridplay's headers, libraries and package files" ${is_top_level})
if(GRIDPLAY_INSTALL)
  include(src/capi/package/install.cmake)
endif()
