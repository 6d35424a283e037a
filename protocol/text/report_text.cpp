#include "protocol/text/report_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "protocol/text/notation.hpp"

namespace zeno::protocol {
namespace {

constexpr std::array<std::string_view, 4> outcome_names{"open", "win", "loss", "draw"};
/// Managers read a line into a small fixed buffer, and might take the overflow for a reply.
constexpr std::size_t most_moves_in_summary = 20;
constexpr std::size_t most_moves_listed = 10;

}  // namespace

std::string_view outcome_name(Outcome outcome) {
    return outcome_names.at(static_cast<std::size_t>(outcome));
}

std::string rating_text(int rating, Outcome outcome, int plies) {
    if (outcome == Outcome::open) {
        return fmt::format("{:+}", rating);
    }
    return outcome == Outcome::draw ? "draw"
                                    : fmt::format("{} in {}", outcome_name(outcome), plies);
}

double win_chance(int rating) {
    const int bounded = std::clamp(rating, -max_open_rating, max_open_rating);
    return 1 / (1 + std::exp(-static_cast<double>(bounded) / points_per_logit));
}

double percent_full(const TableReport& table) {
    return 100.0 * static_cast<double>(table.used) /
           static_cast<double>(std::max<std::uint64_t>(table.capacity, 1));
}

std::string move_table(const std::vector<MoveReport>& moves, Notation notation) {
    std::uint64_t total_effort = 0;
    for (const MoveReport& move : moves) {
        total_effort += move.effort;
    }
    std::string table =
        fmt::format("{:<5}{:>12}{:>12}{:>8}\n", "Move", "Rating", "Effort", "Share");
    for (const MoveReport& move :
         std::span{moves}.first(std::min(moves.size(), most_moves_listed))) {
        const double share = static_cast<double>(move.effort) /
                             static_cast<double>(std::max<std::uint64_t>(total_effort, 1));
        table += fmt::format("{:<5}{:>12}{:>12}{:>7.1f}%\n", move_name(move.move, notation),
                             rating_text(move.rating, move.outcome, move.plies), move.effort,
                             100 * share);
    }
    return table;
}

std::string report_summary(const Report& report) {
    const std::size_t shown = std::min(report.main_line.size(), most_moves_in_summary);
    return fmt::format("rating {} | line {} | positions {} | time {} ms | table {:.1f}%",
                       rating_text(report.rating, report.outcome, report.plies),
                       move_names(std::span{report.main_line}.first(shown), " "), report.positions,
                       report.elapsed / std::chrono::milliseconds{1}, percent_full(report.table));
}

}  // namespace zeno::protocol
