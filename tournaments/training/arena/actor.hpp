#pragma once

#include <boost/context/fiber.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/network/evaluator.hpp"
#include "tournaments/training/play/self_player.hpp"

namespace zeno::tournaments {

/// Plays one game after another, and pauses with a question whenever its builder wants a rating.
///
///     question  u32 state of each cell, u8 for each cell whether the builder would list it,
///               u8 variant, u8 the mover's and the waiter's threats
///     answer    u8 policy of each cell (at least 1), i16 rating
class Actor final : public network::Evaluator {
public:
    /// Plays the games with the numbers `first`, `first + stride` and so on.
    Actor(Settings settings, Pace pace, League league, std::uint64_t seed, std::uint32_t first,
          std::uint32_t stride);

    /// Plays on until the next question, on any thread. The first call has nothing to answer.
    void play_on(std::string_view answer);

    [[nodiscard]] Size size() const { return league_.size; }
    [[nodiscard]] const std::string& question() const { return question_; }
    [[nodiscard]] int variant() const { return variant_; }
    [[nodiscard]] std::size_t answer_length() const { return size().area() + sizeof(std::int16_t); }
    /// Those finished since the last call.
    [[nodiscard]] std::vector<GameRecord> take_games();

    [[nodiscard]] network::Verdict evaluate(Board& board, const Summary& summary,
                                            std::span<std::uint8_t> policies) override;

private:
    [[noreturn]] void play_games(std::uint32_t first, std::uint32_t stride);
    void write_question(Board& board, const Summary& summary);

    const std::atomic<bool> never_ = false;
    SelfPlayer player_;
    League league_;
    /// The games run in a fiber, which can pause in the middle of a search. Thousands of threads
    /// would spend more time waking each other than searching.
    boost::context::fiber games_fiber_;
    boost::context::fiber caller_;
    std::vector<GameRecord> games_;
    std::string question_;
    int variant_ = 0;
    /// Of this game, by plain key. Each search meets many positions of the one before.
    std::unordered_map<std::int64_t, std::string> answers_;
    std::string* answer_ = nullptr;
};

}  // namespace zeno::tournaments
