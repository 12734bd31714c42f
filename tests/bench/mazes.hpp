// The benchmark's maze families.
#pragma once

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <numeric>
#include <random>
#include <string>
#include <vector>

#include "measure.hpp"

struct Level {
    int rows, cols;
    std::string cells;
    std::mt19937 random;

    Level(int rows, int cols, int wall_percent, unsigned seed)
        : rows(rows), cols(cols), cells(size_t(rows) * cols, '.'), random(seed) {
        for (char &cell : cells)
            if (below(100) < wall_percent) cell = '#';
    }

    int below(int bound) { return int(random() % bound); }
    char &at(int row, int col) { return cells[size_t(row) * cols + col]; }

    Level &replace(char old, char kind, int count) {
        while (count > 0) {
            char &cell = cells[below(rows * cols)];
            if (cell == old) cell = kind, count--;
        }
        return *this;
    }

    Level &add_lifts(int count) { return replace('.', '?', count); }

    // Puts the exit on random floor of the largest area that open lifts would join, so that there
    // is a maze to solve. Only the rows before `above_row` are chosen from.
    Level &place_exit(int above_row = 0) {
        std::vector<int> parent(cells.size()), size(cells.size());
        std::iota(parent.begin(), parent.end(), 0);
        auto root = [&](int cell) {
            while (parent[cell] != cell) cell = parent[cell] = parent[parent[cell]];
            return cell;
        };
        for (int cell = 0; cell < rows * cols; cell++)
            for (int other : {cell % cols ? cell - 1 : -1, cell - cols})
                if (other >= 0 && cells[cell] != '#' && cells[other] != '#')
                    parent[root(cell)] = root(other);
        for (int cell = 0; cell < rows * cols; cell++) size[root(cell)]++;
        int chosen = -1;
        for (int tries = 0; tries < 100;) {
            int cell = below((above_row ? above_row : rows) * cols);
            if (cells[cell] != '.') continue;
            if (chosen < 0 || size[root(cell)] > size[root(chosen)]) chosen = cell;
            tries++;
        }
        cells[chosen] = 'E';
        return *this;
    }

    // A full wall whose only openings are `gates` runs of `width` lifts, with floor on both sides.
    Level &gate(int row, int gates, int width) {
        std::fill_n(&at(row, 0), cols, '#');
        for (int gate = 0, span = cols / gates; gate < gates; gate++) {
            int first = gate * span + below(span - width + 1);
            for (int col = first; col < first + width; col++)
                at(row, col) = '?', at(row - 1, col) = at(row + 1, col) = '.';
        }
        return *this;
    }
};

inline Level scattered(int side, int walls, int lifts, unsigned seed = 1) {
    return Level(side, side, walls, seed).add_lifts(lifts).place_exit();
}

inline Level gated(int side, int walls, int lifts, int gates, int width = 1, unsigned seed = 1) {
    Level level(side, side, walls, seed);
    return level.gate(side / 4, gates, width).add_lifts(lifts - gates * width).place_exit(side / 4);
}

inline Level gates_in_series(int side, int walls, int width) {
    Level level(side, side, walls, 1);
    for (int row = 10; row + 1 < side; row += 10) {
        std::fill_n(&level.at(row - 1, 0), 3 * side, '.');  // or some gate would be walled in
        level.gate(row, 1, width);
    }
    return level.place_exit(10);
}

// 31 x 31 rooms, with a door in every shared wall or only on a random spanning tree.
inline Level rooms(int across, bool tree, int walls = 0, int width = 1) {
    int side = 32 * across + 1;
    Level level(side, side, walls, 1);
    for (int i = 0; i < side; i += 32)
        for (int j = 0; j < side; j++) level.at(i, j) = level.at(j, i) = '#';
    std::vector<std::pair<int, int>> shared;
    for (int room = 0; room < across * across; room++) {
        if (room % across) shared.push_back({room, room - 1});
        if (room >= across) shared.push_back({room, room - across});
    }
    std::shuffle(shared.begin(), shared.end(), level.random);
    std::vector<int> group(across * across);
    std::iota(group.begin(), group.end(), 0);
    for (auto [room, other] : shared) {
        if (tree && group[room] == group[other]) continue;
        std::replace(group.begin(), group.end(), int(group[room]), int(group[other]));
        bool left = other == room - 1;
        int first = 1 + level.below(32 - width), step = left ? 1 : side;
        for (int along = first; along < first + width; along++) {
            char *door =
                &level.at(room / across * 32 + left * along, room % across * 32 + !left * along);
            *door = '?', door[-step] = door[step] = '.';
        }
    }
    return level.place_exit();
}

// Such rooms with doors three wide, in a square of about this side.
inline Level wide_rooms(int side) { return rooms((side + 16) / 32, false, 0, 3); }
inline Level wide_room_tree(int side) { return rooms((side + 16) / 32, true, 0, 3); }

// Rooms nine cells square. 85% of their walls have an opening two cells wide, and 60% of those are
// doors.
inline Level small_rooms(int side) {
    Level level(side, side, 0, 1);
    for (int i = 9; i < side; i += 10)
        for (int j = 0; j < side; j++) level.at(i, j) = level.at(j, i) = '#';
    for (int wall = 9; wall + 1 < side; wall += 10)
        for (int room = 0; room + 9 <= side; room += 10)
            for (bool is_upright : {false, true}) {
                if (level.below(100) >= 85) continue;
                char kind = level.below(100) < 60 ? '?' : '.';
                int first = room + level.below(8);
                for (int along : {first, first + 1})
                    (is_upright ? level.at(along, wall) : level.at(wall, along)) = kind;
            }
    return level.place_exit();
}

// Towers on every cell but each twelfth column and each sixth row, with the exit at the far end.
inline Level lanes(int cols) {
    Level level(cols * 3 / 5, cols, 0, 1);
    for (int row = 0; row < level.rows; row++)
        for (int col = 0; col < cols; col++)
            if (row % 6 && col % 12) level.at(row, col) = '?';
    level.cells.back() = 'E';
    return level;
}

// Open ground, on which a tower may be built on this share of the cells.
inline Level towers_on(int rows, int cols, int percent) {
    return Level(rows, cols, 0, 1).place_exit().add_lifts((rows * cols - 1) * percent / 100);
}

inline Level all_towers(int side) { return towers_on(side, side, 100); }

inline Level tower_defence(int side) {
    return Level(side, side, 0, 1).add_lifts(side * side / 2).place_exit();
}

// A hall behind one gate, full of small closed rooms that have two doors each.
inline Level pockets(int side) {
    Level level(side, side, 0, 1);
    for (int top = 20; top + 12 < side; top += 40)
        for (int left = 10; left + 12 < side; left += 40) {
            for (int i = 0; i <= 10; i++)
                for (int edge : {0, 10})
                    level.at(top + edge, left + i) = level.at(top + i, left + edge) = '#';
            level.at(top, left + 1 + level.below(4)) = level.at(top, left + 6 + level.below(4)) =
                '?';
        }
    return level.gate(10, 1, 1).place_exit(10);
}

// One corridor a cell wide, with lifts along it and `shortcuts` more in its walls.
inline Level spiral(int side, int lifts, int shortcuts) {
    Level level(side, side, 0, 1);
    for (int row = 0; row < side; row++)
        for (int col = 0; col < side; col++) {
            int ring = std::min({row, col, side - 1 - row, side - 1 - col});
            if ((ring % 2 == 1) != (row == ring + 1 && col == ring)) level.at(row, col) = '#';
        }
    level.cells[0] = 'E';
    return level.replace('#', '?', shortcuts).add_lifts(lifts);
}

// Winding corridors a cell wide, with `loops` walls knocked through.
inline Level labyrinth(int side, int lifts, int loops) {
    Level level(side, side, 100, 1);
    for (std::vector<int> path = {side + 1}; !path.empty();) {
        int cell = path.back(), row = cell / side, col = cell % side;
        level.cells[cell] = '.';
        std::vector<int> steps;
        for (int step : {-side * (row > 1), side * (row < side - 2), -(col > 1), +(col < side - 2)})
            if (level.cells[cell + 2 * step] == '#') steps.push_back(step);
        if (steps.empty()) {
            path.pop_back();
            continue;
        }
        int step = steps[level.below(int(steps.size()))];
        level.cells[cell + step] = '.';
        path.push_back(cell + 2 * step);
    }
    return level.replace('#', '.', loops).add_lifts(lifts).place_exit();
}

// Small rooms in solid rock, one to each 16 x 16 block, joined by corridors with a door at each
// end: on a spanning tree, and between `loop_percent` of the other neighbours.
inline Level dungeon(int across, int loop_percent) {
    Level level(16 * across, 16 * across, 100, 1);
    std::vector<std::pair<int, int>> centres;
    for (int room = 0; room < across * across; room++) {
        int row = room / across * 16 + 5 + level.below(6),
            col = room % across * 16 + 5 + level.below(6);
        int height = 1 + level.below(3), width = 1 + level.below(3);
        for (int line = row - height; line <= row + height; line++)
            std::fill_n(&level.at(line, col - width), 2 * width + 1, '.');
        centres.push_back({row, col});
    }
    auto dig = [&](int room, int other) {
        auto [row, col] = centres[room];
        auto [to_row, to_col] = centres[other];
        std::vector<char *> rock;
        while (row != to_row || col != to_col) {
            if (row != to_row)
                row += row < to_row ? 1 : -1;
            else
                col += col < to_col ? 1 : -1;
            if (level.at(row, col) == '#') rock.push_back(&level.at(row, col));
        }
        for (char *cell : rock) *cell = cell == rock.front() || cell == rock.back() ? '?' : '.';
    };
    for (int room = 1; room < across * across; room++) {
        bool has_left = room % across, has_above = room >= across;
        bool left = has_left && (!has_above || level.below(2)),
             both = level.below(100) < loop_percent;
        if (has_left && (left || both)) dig(room, room - 1);
        if (has_above && (!left || both)) dig(room, room - across);
    }
    return level.place_exit();
}

// A level as rows of . # ? E.
inline Level plain_level(const std::string &path) {
    std::ifstream file(path);
    Level level(0, 0, 0, 1);
    for (std::string line; file >> line; level.rows++)
        level.cells += line, level.cols = line.size();
    return level;
}

inline std::vector<Level> plain_levels(const std::string &folder) {
    std::vector<Level> levels;
    if (folder.empty()) return levels;
    for (const auto &file : std::filesystem::directory_iterator(folder))
        levels.push_back(plain_level(file.path()));
    return levels;
}

// A map in the Moving AI format.
inline Level game_map(const std::string &path, int lifts) {
    std::ifstream file(path);
    require(bool(file), "cannot read " + path);
    std::string word, line;
    int rows = 0, cols = 0;
    file >> word >> word >> word >> rows >> word >> cols >> word;
    Level level(rows, cols, 0, 1);
    for (int row = 0; row < rows && file >> line; row++)
        for (int col = 0; col < cols; col++) level.at(row, col) = line.at(col) == '.' ? '.' : '#';
    return level.add_lifts(lifts).place_exit();
}
