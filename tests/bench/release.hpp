// The solvers of one build of the library: the one that is linked, or another commit's beside
// it.
#pragma once

#include <dlfcn.h>
#include <gridplay.h>

#include "measure.hpp"

struct Release {
    decltype(&gridplay_ladders_solve) ladders_solve;
    decltype(&gridplay_ladders_solve_batch) ladders_solve_batch;
    decltype(&gridplay_maze_solve) maze_solve;
    decltype(&gridplay_maze_steps) maze_steps;
    decltype(&gridplay_maze_audit) maze_audit;
    decltype(&gridplay_maze_chase) maze_chase;
    decltype(&gridplay_maze_play) maze_play;
    decltype(&gridplay_maze_fix) maze_fix;
    decltype(&gridplay_board_solve) board_solve;
};

// A null path means the linked library.
inline Release load_release(const char *path) {
    // Both export the same names, so each must look for its own first.
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL | RTLD_DEEPBIND);
    if (!library) require(false, dlerror());
    auto find = [&](auto &function, const char *name) {
        function = reinterpret_cast<std::decay_t<decltype(function)>>(dlsym(library, name));
    };
    Release release;
    find(release.ladders_solve, "gridplay_ladders_solve");
    find(release.ladders_solve_batch, "gridplay_ladders_solve_batch");
    find(release.maze_solve, "gridplay_maze_solve");
    find(release.maze_steps, "gridplay_maze_steps");
    find(release.maze_audit, "gridplay_maze_audit");
    find(release.maze_chase, "gridplay_maze_chase");
    find(release.maze_play, "gridplay_maze_play");
    find(release.maze_fix, "gridplay_maze_fix");
    find(release.board_solve, "gridplay_board_solve");
    return release;
}

inline const Release today = load_release(nullptr);

inline const gridplay_options two_threads = {sizeof(gridplay_options), 2, 0, nullptr, nullptr};
