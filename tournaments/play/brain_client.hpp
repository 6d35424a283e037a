#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>

#include "core/player/opening.hpp"
#include "tournaments/play/brain_process.hpp"

namespace zeno::tournaments {

/// The manager's side of the Gomocup protocol, for one player, with its clock. One process plays
/// game after game. Calls throw Fault when the brain loses by one, and Abandoned. A new process
/// that does not get as far as `OK` is no loss but an error, a std::runtime_error.
class BrainClient {
public:
    struct Reply {
        Point move;  ///< Not checked against the board.
        Milliseconds time;
        std::optional<int> rating;
    };

    struct Swap2Reply {
        std::vector<Point> moves;  ///< None for SWAP. Not checked against the board.
        Milliseconds time;
    };

    BrainClient(const Player& player, const MatchContext& context);
    BrainClient(const BrainClient&) = delete;
    BrainClient& operator=(const BrainClient&) = delete;
    ~BrainClient();

    [[nodiscard]] const Player& player() const { return player_; }

    void start_game(int number);
    /// `moves` is the whole game so far.
    [[nodiscard]] Reply request_move(std::span<const Point> moves);
    [[nodiscard]] Swap2Reply request_swap2(std::span<const Point> moves);
    /// Lets the brain take one step of any other opening rule, and returns the time that it took.
    /// Throws std::invalid_argument if its answer breaks the rule.
    [[nodiscard]] Milliseconds request_step(Opening& opening);
    /// Measures its memory a last time in this game.
    void finish_game();
    /// What it has taken since the last call.
    [[nodiscard]] Usage take_usage();
    /// Kills the process, which cannot be trusted after a fault. The next game starts another.
    void discard();

private:
    using AnswerTest = std::function<bool(std::string_view line)>;

    void quit();
    bool try_another_game(int number);
    void launch(int number);
    void send_start(std::string_view preface);
    void send_settings();
    void wait_until_listening();
    [[nodiscard]] std::string request_text(std::span<const Point> moves) const;
    [[nodiscard]] Milliseconds time_left() const;
    void suspend_if_set();
    /// Sends the request, and runs the clock until a line comes that `is_answer` takes.
    [[nodiscard]] Milliseconds ask(std::string_view request, const AnswerTest& is_answer);
    void await_answer(Clock::time_point deadline, const AnswerTest& is_answer);

    const Player& player_;
    const MatchContext& context_;
    std::unique_ptr<BrainProcess> process_;
    bool needs_handshake_;
    bool knows_board_ = false;  ///< Whether TURN is enough for its next move.
    Usage usage_;
    std::chrono::microseconds startup_time_{};  ///< If it is charged to this game.
    std::chrono::microseconds overrun_{};       ///< Over the moves of this game.
};

}  // namespace zeno::tournaments
