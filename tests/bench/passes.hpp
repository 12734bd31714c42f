// A pass: the fastest textbook search for every cell's route that fits the rules.
#pragma once

#include <functional>

#include "baselines.hpp"

// Breadth-first search, for any steps that all cost the same.
class EqualSteps {
    std::vector<int> exits, first_in, sources, distance, queue;

public:
    explicit EqualSteps(const baseline::LinkedMaze &maze)
        : exits(maze.exits),
          first_in(maze.first_in),
          distance(maze.cells.size()),
          queue(maze.cells.size()) {
        for (int edge : maze.in) sources.push_back(maze.edges[edge].from);
    }

    int pass() {
        std::fill(distance.begin(), distance.end(), -1);
        int tail = 0;
        for (int exit : exits) distance[queue[tail++] = exit] = 0;
        for (int head = 0; head < tail; head++)
            for (int at = queue[head], i = first_in[at]; i < first_in[at + 1]; i++)
                if (distance[sources[i]] < 0) distance[queue[tail++] = sources[i]] = distance[at] + 1;
        return tail;
    }
};

// The searches that fit. Where there are two, the faster counts.
inline std::vector<std::function<void()>> fitting_searches(baseline::LinkedMaze &maze, bool is_grid) {
    auto costs_as_first = [&](auto &edge) { return maze.price(edge) == maze.price(maze.edges[0]); };
    bool costs_differ = maze.rules.closed_cost ||
                        !std::all_of(maze.edges.begin(), maze.edges.end(), costs_as_first);
    if (costs_differ && is_grid) return {[&] { maze.pass(); }, [&] { maze.RuledMaze::pass(); }};
    if (costs_differ) return {[&] { maze.pass(); }};
    if (is_grid && maze.ways == 4) return {[&] { maze.Maze::pass(); }};
    return {[steps = EqualSteps(maze)]() mutable { steps.pass(); }};
}
