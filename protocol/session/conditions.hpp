#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

#include "core/engine.hpp"
#include "protocol/input/commands.hpp"

namespace zeno::protocol {

/// What the engine may take if the whole process has to stay under `process_bytes`.
[[nodiscard]] std::uint64_t engine_memory(std::uint64_t process_bytes);

/// What `INFO show_detail` asks Yixin-Board to be sent during a search.
struct Detail {
    bool marks = false;      ///< `MESSAGE REALTIME` lines.
    bool win_rates = false;  ///< `INFO` lines, which the original GUI would take for moves.
};

/// The conditions of play that a manager sets with INFO, and the brain's own game clock.
class Conditions {
public:
    /// For a manager, or a person, who sets no limit at all.
    static constexpr std::chrono::milliseconds default_move_time{2000};

    void set(const command::Info& info);
    /// Rule 2 means renju from Yixin-Board, and a continuous game from anyone else.
    void set_yixin(bool is_yixin) { is_yixin_ = is_yixin || is_always_yixin_; }
    /// Only Yixin-Board and its like send YXSHOWINFO, and they do so once.
    void set_always_yixin() { is_yixin_ = is_always_yixin_ = true; }

    void begin_game();
    /// Runs the game clock, for managers that do not send `time_left` before each move.
    void charge_move(Clock::duration time);

    [[nodiscard]] Rule rule() const;
    [[nodiscard]] bool is_continuous() const;
    [[nodiscard]] bool is_yixin() const { return is_yixin_; }
    [[nodiscard]] bool is_always_yixin() const { return is_always_yixin_; }
    [[nodiscard]] bool has_human_opponent() const { return has_human_opponent_; }
    [[nodiscard]] bool allows_pondering() const { return allows_pondering_; }
    [[nodiscard]] Detail detail() const { return detail_; }
    /// The settings, with those replaced that the manager gave.
    [[nodiscard]] Settings applied_to(Settings settings) const;
    [[nodiscard]] Limits limits(const Position& position) const;

private:
    [[nodiscard]] std::optional<std::chrono::milliseconds> left_in_game() const;

    std::optional<std::chrono::milliseconds> per_move_;
    std::optional<std::chrono::milliseconds> per_game_;
    std::optional<std::chrono::milliseconds> reported_left_;
    std::chrono::milliseconds increment_{};
    Clock::duration spent_in_game_{};
    Clock::duration spent_since_report_{};

    std::optional<std::uint64_t> process_bytes_;
    std::optional<std::uint64_t> positions_;
    std::optional<std::uint64_t> positions_for_depth_;
    std::optional<std::uint64_t> table_bytes_;
    std::optional<int> threads_;
    int rule_flags_ = 0;
    bool is_yixin_ = false;
    bool is_always_yixin_ = false;
    bool allows_pondering_ = false;
    bool has_human_opponent_ = false;
    Detail detail_;
};

}  // namespace zeno::protocol
