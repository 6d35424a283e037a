#include "protocol/session/conditions.hpp"

#include <algorithm>

#include "core/time/time_budget.hpp"

namespace zeno::protocol {
namespace {

using std::chrono::milliseconds;

constexpr int exactly_five_flag = 1;
constexpr int continuous_flag = 2;
constexpr int renju_flag = 4;
constexpr int caro_flag = 8;

constexpr std::int64_t unlimited_time_left = 2147483647;
/// For the program's code, the libraries and the stacks.
constexpr std::uint64_t process_reserve = std::uint64_t{8} << 20;

template <typename Value>
std::optional<Value> if_positive(std::int64_t value) {
    return value > 0 ? std::optional{static_cast<Value>(value)} : std::nullopt;
}

/// The builder has no depth, so a depth stands for about the work that alpha-beta would need.
std::optional<std::uint64_t> positions_for(std::int64_t depth) {
    constexpr std::uint64_t positions_at_no_depth = 16;
    constexpr int unlimited_depth = 32;
    return depth > 0 && depth < unlimited_depth ? std::optional{positions_at_no_depth << depth}
                                                : std::nullopt;
}

}  // namespace

std::uint64_t engine_memory(std::uint64_t process_bytes) {
    // A limit too small for the reserve cannot be met, and the engine still needs some table.
    return process_bytes - std::min(process_reserve, process_bytes / 2);
}

void Conditions::set(const command::Info& info) {
    const milliseconds time{std::max<std::int64_t>(info.value, 0)};
    switch (info.key) {
        case command::InfoKey::timeout_turn:
            per_move_ = time;
            break;
        case command::InfoKey::timeout_match:
            per_game_ = if_positive<milliseconds>(info.value);
            break;
        case command::InfoKey::time_left:
            reported_left_ = info.value == unlimited_time_left ? std::nullopt : std::optional{time};
            spent_since_report_ = {};
            break;
        case command::InfoKey::max_memory:
            process_bytes_ = if_positive<std::uint64_t>(info.value);
            break;
        case command::InfoKey::max_node:
            positions_ = if_positive<std::uint64_t>(info.value);
            break;
        case command::InfoKey::max_depth:
            positions_for_depth_ = positions_for(info.value);
            break;
        case command::InfoKey::hash_size:
            table_bytes_ = if_positive<std::uint64_t>(info.value << 10);
            break;
        case command::InfoKey::time_increment:
            increment_ = time;
            break;
        case command::InfoKey::pondering:
            allows_pondering_ = info.value != 0;
            break;
        case command::InfoKey::show_detail:
            detail_ = {(info.value & 1) != 0, (info.value & 2) != 0};
            break;
        case command::InfoKey::game_type:
            has_human_opponent_ = info.value == 0;
            break;
        case command::InfoKey::thread_num:
            threads_ = if_positive<int>(info.value);
            break;
        case command::InfoKey::rule:
            rule_flags_ = static_cast<int>(info.value);
            break;
    }
}

void Conditions::begin_game() {
    // A time_left that came after the last move applies to the new game.
    if (spent_since_report_ != Clock::duration::zero()) {
        reported_left_.reset();
    }
    spent_in_game_ = {};
}

void Conditions::charge_move(Clock::duration time) {
    spent_in_game_ += time;
    spent_since_report_ += time;
}

Rule Conditions::rule() const {
    if ((rule_flags_ & renju_flag) != 0 || (is_yixin_ && rule_flags_ == continuous_flag)) {
        return Rule::renju;
    }
    return static_cast<Rule>(rule_flags_ & (exactly_five_flag | caro_flag));
}

bool Conditions::is_continuous() const {
    return !is_yixin_ && (rule_flags_ & continuous_flag) != 0;
}

Settings Conditions::applied_to(Settings settings) const {
    if (process_bytes_) {
        settings.memory_bytes = engine_memory(*process_bytes_);
    }
    if (table_bytes_) {
        settings.memory_bytes =
            process_bytes_ ? std::min(*table_bytes_, settings.memory_bytes) : *table_bytes_;
    }
    settings.threads = threads_.value_or(settings.threads);
    return settings;
}

Limits Conditions::limits(const Position& position) const {
    Limits limits;
    limits.positions = positions_;
    if (positions_for_depth_) {
        limits.positions = std::min(*positions_for_depth_, positions_.value_or(~std::uint64_t{0}));
    }
    GameClock clock{per_move_, left_in_game()};
    if (!clock.per_move && !clock.left_in_game && !limits.positions) {
        clock.per_move = default_move_time;
    }
    limits.time = plan_time(clock, position);
    if (clock.left_in_game && increment_ > milliseconds::zero()) {
        // The increment comes back, but only after the move, so half of the clock is the most.
        const milliseconds most =
            std::min(*clock.left_in_game / 2, per_move_.value_or(milliseconds::max()));
        const auto ceiling = std::max(plan_time({most, {}}, position)->limit, limits.time->limit);
        limits.time = {std::min(limits.time->target + increment_, ceiling),
                       std::min(limits.time->limit + increment_, ceiling)};
    }
    return limits;
}

std::optional<milliseconds> Conditions::left_in_game() const {
    if (reported_left_) {
        return *reported_left_ - std::chrono::ceil<milliseconds>(spent_since_report_);
    }
    if (per_game_) {
        return *per_game_ - std::chrono::ceil<milliseconds>(spent_in_game_);
    }
    return std::nullopt;
}

}  // namespace zeno::protocol
