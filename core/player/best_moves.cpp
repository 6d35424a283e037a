#include "core/player/best_moves.hpp"

#include <algorithm>

#include "core/game/referee.hpp"
#include "core/position/twins.hpp"

namespace zeno {
namespace {

// Positions for each line in a round. Rounds stay short, since one that is cut short is dropped.
constexpr std::uint64_t first_round_positions = 32;
constexpr std::uint64_t most_round_positions = 16'000;
constexpr std::uint64_t fewest_rounds = 8;

Analysis one_line(const Report& report) {
    return {report, {report.main_line}};
}

Analysis joined(const std::vector<Report>& reports, const Position& position) {
    Analysis analysis{reports.front(), {}};
    std::vector<MoveReport>& moves = analysis.report.moves;
    moves.clear();
    std::vector<Point> listed;
    const auto list = [&](const MoveReport& move) {
        if (std::ranges::count(listed, move.move) == 0) {
            moves.push_back(move);
            std::ranges::copy(twins_of(position, move.move), std::back_inserter(listed));
        }
    };
    for (const Report& report : reports) {
        list(report.moves.front());
        analysis.lines.push_back(report.main_line);
    }
    std::ranges::for_each(reports.back().moves, list);
    // A drawn or lost best move proves nothing while another is open.
    if (analysis.report.outcome != Outcome::win &&
        std::ranges::count(reports, Outcome::open, &Report::outcome) > 0) {
        analysis.report.outcome = Outcome::open;
    }
    return analysis;
}

}  // namespace

std::vector<Report> ranked_searches(Budget& budget, const Position& position,
                                    std::vector<Point> barred, int count, std::uint64_t positions,
                                    const std::function<std::vector<Point>(Point)>& equals) {
    std::vector<Report> reports;
    while (std::ssize(reports) < count) {
        Report report = budget.think(position, positions, barred);
        const Point move = report.moves.at(0).move;
        // The engine falls back on these when nothing else is left.
        if (!reports.empty() &&
            (std::ranges::count(barred, move) > 0 || judge_move(position, move) == Verdict::foul)) {
            break;
        }
        std::ranges::copy(equals(move), std::back_inserter(barred));
        reports.push_back(std::move(report));
    }
    std::ranges::stable_sort(reports, std::greater{}, &Report::rating);
    return reports;
}

Analysis best_moves(Engine& engine, const Position& position, const Limits& limits, int count,
                    const std::function<void(const Analysis&)>& on_progress) {
    if (count == 1 || position.is_full()) {
        Limits single = limits;
        single.on_progress = nullptr;
        if (on_progress) {
            single.on_progress = [&](const Report& report) { on_progress(one_line(report)); };
        }
        engine.set_position(position);
        return one_line(engine.think(single));
    }
    Budget budget{engine, limits};
    Clock::time_point next_progress = Clock::now() + limits.progress_interval;
    const auto twins = [&](Point move) { return twins_of(position, move); };
    std::vector<Point> barred = limits.barred_moves;
    std::vector<Report> proved;  // These keep their places, and are not searched again.
    Analysis standing;
    for (std::uint64_t positions = first_round_positions;; positions *= 2) {
        positions = std::clamp<std::uint64_t>(expected_positions(limits) / count / fewest_rounds, 1,
                                              std::min(positions, most_round_positions));
        const std::uint64_t built_before = budget.positions_built();
        std::vector<Report> round;
        for (Report& report : ranked_searches(budget, position, barred, count, positions, twins)) {
            if (report.outcome != Outcome::open) {
                std::ranges::copy(twins(report.moves.front().move), std::back_inserter(barred));
            }
            (report.outcome == Outcome::open ? round : proved).push_back(std::move(report));
        }
        count = static_cast<int>(round.size());
        // A round that is cut short has treated its moves unequally.
        if (!budget.is_spent() || standing.lines.empty()) {
            round.insert(round.end(), proved.begin(), proved.end());
            std::ranges::stable_sort(round, std::greater{}, &Report::rating);
            standing = joined(round, position);
        }
        standing.report.positions = budget.positions_built();
        standing.report.probe_nodes = budget.probe_nodes();
        standing.report.table = engine.table();
        standing.report.elapsed =
            std::chrono::duration_cast<std::chrono::microseconds>(Clock::now() - limits.start);
        if (budget.is_spent() || count == 0 || budget.positions_built() == built_before) {
            return standing;
        }
        if (on_progress && Clock::now() >= next_progress) {
            on_progress(standing);
            next_progress = Clock::now() + limits.progress_interval;
        }
    }
}

}  // namespace zeno
