#include "core/player/chooser.hpp"

#include <algorithm>
#include <utility>

namespace zeno {
namespace {

// The tolerance is wide only at the start, because one early difference makes another game, and
// every later one only costs strength.
constexpr int early_stones = 8;
constexpr Tolerance early_tolerance{12, 3};
constexpr Tolerance late_tolerance{0, 2};

void keep_first_stone_central(const Position& position, Limits& limits) {
    const Size size = position.size();
    const Point centre{size.width / 2, size.height / 2};
    if (position.rule() != Rule::renju || position.stone_count() > 0 || size.area() % 2 == 0 ||
        std::ranges::count(limits.barred_moves, centre) > 0) {
        return;
    }
    for (int index = 0; index < size.area(); ++index) {
        if (size.point_at(index) != centre) {
            limits.barred_moves.push_back(size.point_at(index));
        }
    }
}

}  // namespace

Chooser::Chooser(const Settings& settings, Style style) : style_(std::move(style)) {
    configure(settings);
}

void Chooser::configure(Settings settings) {
    engine_.configure(std::move(settings));
}

Choice Chooser::choose(const Position& position, std::span<const Point> last_moves, Limits limits) {
    keep_first_stone_central(position, limits);
    if (std::optional<Report> report = book_move(position, limits)) {
        return {std::move(*report), true};
    }
    if (style_.level < top_level) {
        return {weak_player_.think(style_.level, position, last_moves, limits, style_.seed)};
    }
    limits.fights_on = true;
    Report report = analyse(position, limits);
    if (style_.varies) {
        Random random{style_.seed, static_cast<std::uint64_t>(position.stone_count())};
        vary_move(report, position,
                  position.stone_count() < early_stones ? early_tolerance : late_tolerance,
                  limits.barred_moves, random);
    }
    return {report};
}

std::optional<Report> Chooser::book_move(const Position& position, const Limits& limits) {
    if (!style_.book || !style_.book->fits(position)) {
        return std::nullopt;
    }
    Limits search = limits;
    if (style_.level < top_level) {
        search.positions = positions_at_level(style_.level, limits);
    }
    engine_.set_position(position);
    const std::optional<MoveReport> advice = engine_.consult(*style_.book, search);
    if (!advice) {
        return std::nullopt;
    }
    Report report;
    report.moves = {*advice};
    report.main_line = {advice->move};
    report.outcome = advice->outcome;
    report.rating = advice->rating;
    report.plies = advice->plies;
    report.table = engine_.table();
    return report;
}

Report Chooser::analyse(const Position& position, const Limits& limits) {
    engine_.set_position(position);
    return engine_.think(limits);
}

OpeningChoice Chooser::open(const Opening& opening, const Limits& limits) {
    const std::uint64_t stream =
        opening_steps_++ + static_cast<std::uint64_t>(opening.step_index());
    return choose_opening_step(engine_, opening, limits, Random{style_.seed, stream}.next());
}

}  // namespace zeno
