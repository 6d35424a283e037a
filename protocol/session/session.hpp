#pragma once

#include <atomic>
#include <map>
#include <optional>
#include <string>

#include "core/engine.hpp"
#include "protocol/input/commands.hpp"
#include "protocol/session/conditions.hpp"
#include "protocol/session/manager_board.hpp"

namespace zeno {

/// What bears on a command beside its text.
struct Delivery {
    Clock::time_point read_at = Clock::now();
    const std::atomic<bool>* move_now = nullptr;  ///< Another thread may set it.
};

/// The adapter between a manager's commands and the engine. It does no I/O and starts no thread.
class Session {
public:
    explicit Session(Settings defaults = {});

    /// Carries the command out, thinking if it asks for a move, and returns the lines to send.
    /// A command that is answered with ERROR has changed nothing.
    [[nodiscard]] std::string execute(const command::Any& command, const Delivery& delivery = {});

    /// Throws std::invalid_argument before the first START.
    [[nodiscard]] Position position() const;
    /// It holds the position of the last search.
    [[nodiscard]] const Engine& engine() const { return engine_; }

private:
    std::string answer(const command::Start& start);
    std::string answer(const command::Restart& restart);
    std::string answer(const command::Begin& begin);
    std::string answer(const command::Turn& turn);
    std::string answer(const command::TakeBack& take_back);
    std::string answer(const command::Play& play);
    std::string answer(const command::Board& listed);
    std::string answer(const command::Info& info);
    std::string answer(const command::BadInfo& bad);
    [[nodiscard]] std::string answer(const command::ShowForbidden& show) const;
    static std::string answer(const command::About& about);
    static std::string answer(const command::Malformed& malformed);
    static std::string answer(const command::Unknown& unknown);
    // These two act when they are read, which is the business of `serve`.
    static std::string answer(const command::Stop& /*stop*/) { return {}; }
    static std::string answer(const command::End& /*end*/) { return {}; }

    [[nodiscard]] const ManagerBoard& board() const;
    /// Thinks and moves. Only then does `next` become the board.
    std::string move_on(ManagerBoard next);

    Settings defaults_;
    Engine engine_;
    Conditions conditions_;
    std::optional<ManagerBoard> board_;
    /// The latest for each INFO key, held until the next move.
    std::map<std::string, std::string> complaints_;
    Delivery delivery_;
    Clock::time_point last_move_at_;
};

}  // namespace zeno
