// Each of the three games, from C++.
#include <gridplay.hpp>
#include <iostream>

int main() try {
    const std::vector<int32_t> heights = {0, 0, 0, 0,  //
                                          0, 0, 0, 0,  //
                                          0, 2, 0, 1};
    std::cout << "ladders: " << gridplay::ladders_solve(heights, 3, 4) << " turns\n";

    const std::string level =
        "...?..E"
        ".#####."
        ".......";
    gridplay::MazeRules rules;
    rules.ties = gridplay::Ties::any;
    if (gridplay::maze_check(level, 3, 7, {}, rules).is_exploitable) {
        const auto exploit = gridplay::maze_exploit(level, 3, 7, {}, rules).value();
        for (size_t cell = 0; cell < exploit.cues.size(); cell++)
            if (exploit.cues[cell] != gridplay::MazeCue::none)
                std::cout << "maze: switch the door when the runner is on cell " << cell << '\n';
        const std::string fixed = gridplay::maze_fix(level, 3, 7, {}, rules);
        std::cout << "maze: with the top row " << fixed.substr(0, 7) << " he always gets out\n";
    }

    gridplay::Board board;
    board.goal = 30;
    board.jumps = {{3, 22, gridplay::JumpKind::optional}, {27, 1}};
    board.overshoot = gridplay::Overshoot::bounce;
    gridplay::Options options;
    options.progress = [](double fraction) {
        std::cout << "board: " << 100 * fraction << "% done\n";
    };
    const double mean = gridplay::board_summary(board, 0, options).mean;
    const double first_wins = gridplay::board_win_chances(board, {0, 0})[0];
    std::cout << "board: " << mean << " turns; the first of two players wins " << 100 * first_wins
              << "% of games\n";
} catch (const gridplay::Error &error) {
    std::cerr << "error: " << error.what() << '\n';
    return 1;
}
