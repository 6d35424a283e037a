#include "brain/play/computer.hpp"

#include <utility>

#include "core/player/best_moves.hpp"

namespace zeno::brain {
namespace {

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
    chooser_.set_varies(true);
    if (const BookSource* book = chooser_.style().book.get()) {
        chooser_.engine().set_position(first_position);
        chooser_.engine().restore(*book);
    }
}

void Computer::analyse(const Position& position, int lines) {
    start([this, position, lines](Limits limits) {
        limits.hurry_only_move = false;
        const auto show = [this](const Analysis& analysis) { publish(analysis.report); };
        show(best_moves(chooser_.engine(), position, limits, lines, show));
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
        Chooser& chooser = repeatable_chooser_ ? *repeatable_chooser_ : chooser_;
        if (const Opening* opening = game.opening()) {
            return Decision{chooser.open(*opening, limits).opening, {}};
        }
        return Decision{{}, chooser.choose(game.position(), game.last_moves(), limits)};
    });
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
