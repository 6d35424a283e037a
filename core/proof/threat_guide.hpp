#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/proof/move_list.hpp"
#include "core/rating/model.hpp"

namespace zeno {

/// What the threat network says of a position: whether the side to move wins by threats, and how.
struct alignas(64) Prospects {
    static constexpr int max_moves = 16;

    /// The logarithm of one over the chance that there is such a win.
    [[nodiscard]] Log doubt() const { return Log{doubt_steps}; }
    /// The same for the chance that the win starts with this one of the moves.
    [[nodiscard]] Log surprise(int index) const {
        return Policy{policy_gaps[index]} * log_of_e / policy_logit;
    }

    std::uint64_t key = 0;
    std::int16_t doubt_steps = 0;
    std::uint8_t size = 0;
    std::array<std::uint8_t, max_moves> policy_gaps{};
    /// The likeliest legal moves, best first. Some may threaten nothing.
    std::array<std::int16_t, max_moves> moves{};
};

/// Runs the threat network for the search by threats. A wrong guess costs time, not truth.
class ThreatGuide {
public:
    /// The board and the model must outlive it. It keeps its answers for `count` positions, which
    /// is a power of two, since the search comes back to a position again and again.
    ThreatGuide(Board& board, const Model& model, std::size_t count);

    /// Of the board, on which there must be no four.
    [[nodiscard]] Prospects prospects(FourSearch& fours, const Summary& summary);
    /// How often the network has run.
    [[nodiscard]] std::uint64_t evaluations() const { return evaluations_; }

private:
    [[gnu::noinline]] void evaluate(FourSearch& fours, const Summary& summary, Prospects& answer);

    alignas(simd::alignment) std::array<CellScore, max_cells> policies_{};
    network::Network network_;
    Board& board_;
    std::vector<Prospects> answers_;
    std::uint64_t evaluations_ = 0;
};

}  // namespace zeno
