#include "brain/play/computer.hpp"

#include <fmt/format.h>

#include <utility>

#include "core/player/budget.hpp"
#include "protocol/text/report_text.hpp"

namespace zeno::brain {
namespace {

// Full strength varies its games only at the start, and only among moves that are all but equal.
constexpr int stones_with_variety = 6;
constexpr int variety_margin = 15;

/// A repeatable game has a second table.
Settings for_one_table(Settings settings, TimeControl time_control) {
    settings.memory_bytes /= time_control.is_repeatable ? 2 : 1;
    return settings;
}

}  // namespace

Computer::Computer(const Settings& settings, Style style, TimeControl time_control,
                   const Position& first_position)
    : chooser_(for_one_table(settings, time_control), std::move(style)),
      time_control_(time_control) {
    if (const BookSource* book = chooser_.style().book.get()) {
        chooser_.engine().set_position(first_position);
        chooser_.engine().restore(*book);
    }
}

void Computer::analyse(const Position& position) {
    start([this, position](Limits limits) {
        limits.hurry_only_move = false;
        publish(chooser_.analyse(position, limits));
        return std::nullopt;
    });
}

void Computer::decide(const GameHistory& game) {
    start([this, game](Limits limits) {
        limits.time = TimeBudget{time_control_.move_time, time_control_.move_time};
        if (time_control_.is_repeatable) {
            limits.positions = std::max<std::uint64_t>(expected_positions(limits), 1);
            limits.time.reset();
            Settings settings = chooser_.engine().settings();
            settings.threads = 1;
            repeatable_chooser_.emplace(settings, chooser_.style());
        }
        return decide_move(game, limits);
    });
}

Decision Computer::decide_move(const GameHistory& game, const Limits& limits) {
    Chooser& chooser = repeatable_chooser_ ? *repeatable_chooser_ : chooser_;
    const Position& position = game.position();
    if (game.stage() == Stage::more_stones ||
        (game.stage() == Stage::first_stones && position.stone_count() > 0)) {
        // It has taken over from a person who was placing stones.
        return {balancing_move(chooser.engine(), position, limits, 0).moves, "to level the game"};
    }
    if (game.stage() != Stage::playing) {
        RatedLine line = chooser.swap2(position, limits);
        return {std::move(line.moves), fmt::format("rating {:+} for {}", line.rating,
                                                   game.awaits_choice() ? "White" : "Black")};
    }
    auto [report, is_from_book] = chooser.choose(position, game.last_moves(), limits);
    if (style().level == top_level && position.stone_count() < stones_with_variety) {
        Random random{style().seed, static_cast<std::uint64_t>(position.stone_count())};
        vary_move(report, position, variety_margin, random);
    }
    return {{report.moves.at(0).move},
            is_from_book
                ? "from the book"
                : "rating " + protocol::rating_text(report.rating, report.outcome, report.plies),
            report};
}

void Computer::set_level(int level) {
    stop();
    chooser_.set_level(level);
}

void Computer::next_seed() {
    stop();
    chooser_.set_seed(style().seed + 1);
}

void Computer::stop() {
    if (job_.valid()) {
        stop_ = true;
        job_.wait();
        job_ = {};
    }
    publish(std::nullopt);
}

void Computer::start(Job job) {
    stop();
    stop_ = false;
    Limits limits;
    limits.stop = &stop_;
    limits.on_progress = [this](const Report& report) { publish(report); };
    job_ = std::async(std::launch::async, std::move(job), std::move(limits));
}

bool Computer::is_busy(std::chrono::milliseconds wait) const {
    return job_.valid() && job_.wait_for(wait) != std::future_status::ready;
}

std::optional<Decision> Computer::take_decision() {
    return job_.valid() && !is_busy() ? job_.get() : std::nullopt;
}

void Computer::publish(std::optional<Report> report) {
    const std::scoped_lock lock{mutex_};
    report_ = std::move(report);
}

std::optional<Report> Computer::report() const {
    const std::scoped_lock lock{mutex_};
    return report_;
}

}  // namespace zeno::brain
