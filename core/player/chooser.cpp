#include "core/player/chooser.hpp"

#include <algorithm>
#include <utility>

#include "core/player/swap2.hpp"

namespace zeno {

Chooser::Chooser(const Settings& settings, Style style) : style_(std::move(style)) {
    configure(settings);
}

void Chooser::configure(Settings settings) {
    engine_.configure(std::move(settings));
}

Choice Chooser::choose(const Position& position, std::span<const Point> last_moves,
                       const Limits& limits) {
    if (style_.book && style_.book->fits(position)) {
        Limits search = limits;
        if (style_.level < top_level) {
            search.positions = positions_at_level(style_.level, limits);
        }
        engine_.set_position(position);
        if (const std::optional<MoveReport> advice = engine_.consult(*style_.book, search)) {
            Report report;
            report.moves = {*advice};
            report.main_line = {advice->move};
            report.outcome = advice->outcome;
            report.rating = advice->rating;
            report.plies = advice->plies;
            report.table = engine_.table();
            return {report, true};
        }
    }
    if (style_.level < top_level) {
        return {weak_player_.think(style_.level, position, last_moves, limits, style_.seed)};
    }
    return {analyse(position, limits)};
}

Report Chooser::analyse(const Position& position, const Limits& limits) {
    engine_.set_position(position);
    return engine_.think(limits);
}

RatedLine Chooser::swap2(const Position& position, const Limits& limits) {
    return swap2_answer(engine_, position, limits, Random{style_.seed, swap2_answers_++}.next());
}

}  // namespace zeno
