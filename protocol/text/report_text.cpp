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
    if (std::abs(rating) > max_open_rating) {
        return rating > 0 ? 1 : 0;
    }
    return 1 / (1 + std::exp(-static_cast<double>(rating) / points_per_logit));
}

std::string chance_text(int rating) {
    return fmt::format("{:.1f}%", 100 * win_chance(rating));
}

double percent_full(const TableReport& table) {
    return 100.0 * static_cast<double>(table.used) /
           static_cast<double>(std::max<std::uint64_t>(table.capacity, 1));
}

std::string move_table(const std::vector<MoveReport>& moves, Notation notation,
                       std::span<const std::vector<Point>> lines, std::size_t most) {
    constexpr std::size_t most_moves_of_a_line = 9;
    std::uint64_t total_effort = 0;
    for (const MoveReport& move : moves) {
        total_effort += move.effort;
    }
    std::string table = fmt::format("{:<5}{:>7}{:>12}{:>11}{:>8}{}\n", "Move", "Chance", "Rating",
                                    "Effort", "Share", lines.empty() ? "" : "  Line");
    for (std::size_t i = 0; i < std::min(moves.size(), std::max(most, lines.size())); ++i) {
        const MoveReport& move = moves[i];
        const double share = static_cast<double>(move.effort) /
                             static_cast<double>(std::max<std::uint64_t>(total_effort, 1));
        table += fmt::format("{:<5}{:>7}{:>12}{:>11}{:>7.1f}%", move_name(move.move, notation),
                             chance_text(move.rating),
                             rating_text(move.rating, move.outcome, move.plies), move.effort,
                             100 * share);
        if (i < lines.size()) {
            const std::size_t shown = std::min(lines[i].size(), most_moves_of_a_line);
            table += "  " + move_names(std::span{lines[i]}.first(shown), " ", notation);
        }
        table += '\n';
    }
    return table;
}

std::span<const Point> shown_part(std::span<const Point> line) {
    return line.first(std::min(line.size(), most_moves_in_summary));
}

std::string report_summary(const Report& report) {
    return fmt::format("rating {} | line {} | positions {} | time {} ms | table {:.1f}%",
                       rating_text(report.rating, report.outcome, report.plies),
                       move_names(shown_part(report.main_line), " "), report.positions,
                       report.elapsed / std::chrono::milliseconds{1}, percent_full(report.table));
}

}  // namespace zeno::protocol
