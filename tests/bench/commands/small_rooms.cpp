// Prints the seconds that one pass over the small rooms takes, and then their rows.
// Usage: small_rooms SIDE
#include "../baselines.hpp"
#include "../mazes.hpp"

int main(int argc, char **argv) {
    require(argc == 2, "run this through `make bench-commands`");
    Level level = small_rooms(std::stoi(argv[1]));
    baseline::Maze maze(level.cells.data(), level.rows, level.cols);
    auto pass = [&] { require(maze.pass() > 1, "the exit is walled in"); };
    std::printf("%g\n", best_times({pass}, 0.5)[0]);
    for (int row = 0; row < level.rows; row++)
        std::printf("%.*s\n", level.cols, &level.at(row, 0));
}
