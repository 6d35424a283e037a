#pragma once

#include <chrono>
#include <cstdint>
#include <string_view>
#include <vector>

#include "tournaments/openings/generator.hpp"
#include "tournaments/training/data/records.hpp"

namespace zeno::tournaments {

struct League {
    Rule rule = Rule::freestyle;
    Size size;
};

/// Reads a list such as `freestyle:15,renju:15`. Throws std::invalid_argument with the cause.
[[nodiscard]] std::vector<League> parse_leagues(std::string_view text);

/// Gives each of several leagues an equal share of the time, however long its games take.
class TimeSharer {
public:
    explicit TimeSharer(std::size_t leagues) : accounts_(leagues) {}

    /// The league that is furthest behind.
    [[nodiscard]] std::size_t begin_game();
    void end_game(std::size_t league, std::chrono::duration<double> time);

private:
    struct Account {
        double begun = 0;
        double ended = 0;
        double seconds = 0;
    };
    std::vector<Account> accounts_;
};

/// Where the games of a run begin. Game n depends on no other, so runs can be split and resumed.
struct Starts {
    std::vector<League> leagues;  ///< Taken in turn.
    /// Taken in turn. If there are none, `recipe` makes them, with the league's size and rule.
    std::vector<std::vector<Point>> openings;
    OpeningRecipe recipe;

    /// The game with nothing played but its opening.
    [[nodiscard]] SelfPlayGame game(std::uint32_t number, Engine& judge) const;
};

}  // namespace zeno::tournaments
