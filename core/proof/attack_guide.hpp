#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/proof/move_list.hpp"
#include "core/rating/model.hpp"

namespace zeno {

/// What a network says of a position: whether the side to move has a forced win, and how.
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

/// Runs a network for the prover. A wrong guess costs time, not truth.
class AttackGuide {
public:
    /// The board and the model must outlive it. It keeps its answers for `count` positions, which
    /// is a power of two, since the search comes back to a position again and again.
    ///
    /// Given `even_chance`, the rating at which a proof is as likely as not, it names quiet moves
    /// too, and runs the builder's network. The model must then have one.
    AttackGuide(Board& board, const Model& model, std::size_t count,
                std::optional<Rating> even_chance = {});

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
    bool names_quiet_moves_;
    Rating even_chance_;
    std::uint64_t evaluations_ = 0;
};

}  // namespace zeno
