#include "core/player/best_moves.hpp"

#include <algorithm>

#include "core/game/referee.hpp"
#include "core/player/budget.hpp"
#include "core/position/twins.hpp"

namespace zeno {
namespace {

constexpr std::uint64_t first_round_positions = 500;

std::vector<Report> round_of_searches(Budget& budget, const Position& position,
                                      std::vector<Point> barred, int count,
                                      std::uint64_t positions) {
    std::vector<Report> reports;
    while (std::ssize(reports) < count) {
        Report report = budget.think(position, positions, barred);
        const Point move = report.moves.at(0).move;
        // The engine falls back on these when nothing else is left.
        if (!reports.empty() &&
            (std::ranges::count(barred, move) > 0 || judge_move(position, move) == Verdict::foul)) {
            break;
        }
        std::ranges::copy(twins_of(position, move), std::back_inserter(barred));
        reports.push_back(std::move(report));
    }
    std::ranges::stable_sort(reports, std::greater{}, &Report::rating);
    return reports;
}

}  // namespace

std::vector<Report> best_moves(Engine& engine, const Position& position, const Limits& limits,
                               int count,
                               const std::function<void(const std::vector<Report>&)>& on_round) {
    Budget budget{engine, limits};
    std::vector<Report> standing;
    const std::uint64_t first = std::min(first_round_positions, expected_positions(limits) / count);
    for (std::uint64_t positions = std::max<std::uint64_t>(first, 1);; positions *= 2) {
        const std::uint64_t built_before = budget.positions_built();
        std::vector<Report> round =
            round_of_searches(budget, position, limits.barred_moves, count, positions);
        // A round that is cut short has treated its moves unequally.
        if (budget.is_spent()) {
            return standing.empty() ? round : standing;
        }
        standing = std::move(round);
        if (budget.positions_built() == built_before ||
            std::ranges::count(standing, Outcome::open, &Report::outcome) == 0) {
            return standing;
        }
        if (on_round) {
            on_round(standing);
        }
    }
}

}  // namespace zeno
