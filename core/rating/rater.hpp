#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "core/rating/model.hpp"
#include "core/rating/policy_shifts.hpp"

namespace zeno {

/// The builder's rating and policy of whatever position is on a board. They are the network's,
/// and the board's own linear ones if there is no network or a four leaves nothing to rate.
class Rater {
public:
    /// The board and the model must outlive it.
    Rater(Board& board, const Model& model);

    /// Call some time before `rated`, in a position that is new.
    void prefetch() const;
    /// The board's summary, with the better rating and its uncertainty.
    [[nodiscard]] Summary rated(Summary summary);
    [[nodiscard]] Policy policy(Cell cell, const Summary& summary);
    void sort_by_policy(CellList& cells, const Summary& summary);
    /// Up to `count` empty cells, legal or not, best first.
    [[nodiscard]] CellList best_cells(int count, const Summary& summary);

    /// Those of the side to move. They apply to the network's policy alone.
    [[nodiscard]] PolicyShifts& shifts() { return shifts_[index_of(board_.side_to_move())]; }

private:
    struct Answer {
        std::uint64_t key = 0;
        network::Verdict verdict;
    };

    /// The complement of the board's key, as the empty board's would match an unused place.
    [[nodiscard]] std::uint64_t answer_key() const {
        return ~static_cast<std::uint64_t>(board_.keys().plain_key());
    }
    /// The place of the network's answer, or nothing where the linear weights serve.
    [[nodiscard]] std::optional<std::size_t> answered(const Summary& summary);
    /// From the model's cache, or else from the network.
    [[nodiscard]] network::Verdict answer(std::uint64_t key, const Summary& summary,
                                          std::span<std::uint8_t> policies);
    [[nodiscard]] std::span<std::uint8_t> policies_at(std::size_t place) const {
        const auto area = static_cast<std::size_t>(board_.area());
        return {&answered_policies_[place * area], area};
    }
    [[nodiscard]] std::span<const CellScore> scores() const {
        return {scores_.data(), board_.scan_length()};
    }

    alignas(simd::alignment) std::array<CellScore, max_cells> scores_{};
    std::optional<network::Network> network_;
    Board& board_;
    network::Evaluator* evaluator_;
    AnswerCache* cache_ = nullptr;
    // This thread's latest answers, by key. The builder asks again for each of a position's moves.
    std::vector<Answer> answers_;
    std::unique_ptr<std::uint8_t[]> answered_policies_;
    std::array<PolicyShifts, 2> shifts_;
};

}  // namespace zeno
