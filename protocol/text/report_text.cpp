#include "protocol/text/report_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "protocol/text/notation.hpp"

namespace zeno {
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

double percent_full(const TableReport& table) {
    return 100.0 * static_cast<double>(table.used) /
           static_cast<double>(std::max<std::uint64_t>(table.capacity, 1));
}

std::string report_summary(const Report& report) {
    const std::size_t shown = std::min(report.main_line.size(), most_moves_in_summary);
    return fmt::format("rating {} | line {} | positions {} | time {} ms | table {:.1f}%",
                       rating_text(report.rating, report.outcome, report.plies),
                       move_names(std::span{report.main_line}.first(shown), " "), report.positions,
                       report.elapsed / std::chrono::milliseconds{1}, percent_full(report.table));
}

}  // namespace zeno
