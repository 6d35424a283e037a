#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "core/board/board.hpp"
#include "core/engine.hpp"
#include "tournaments/support/shard.hpp"
#include "tournaments/training/data/records.hpp"

namespace zeno::tournaments {

/// A position that the builder would rate, and what a game says of it.
struct Sample {
    const SelfPlayGame& game;
    Board& board;
    /// The search that was made here. A child, the position after a move that was searched but not
    /// played, has none.
    const SearchRecord* search = nullptr;
    int rating = 0;
    std::uint64_t effort = 0;
    /// How much better the game went for the side to move than expected, as a chance to win.
    double surprise = 0;
    int static_rating = 0;

    [[nodiscard]] bool is_child() const { return search == nullptr; }
    /// Where all is lost or drawn, no move is better than another.
    [[nodiscard]] bool has_policy() const {
        return !is_child() && (search->outcome == Outcome::open || search->outcome == Outcome::win);
    }
};

/// The moves that the builder would list: legal, and an answer to the threat if there is one.
/// The side to move must have no five to play.
[[nodiscard]] CellSet listed_cells(Board& board);

/// Picks the samples from games.
class Sampler {
public:
    struct Options {
        bool takes_children = true;
        /// Of the children with less effort than this, only a few become samples.
        std::uint64_t min_child_effort = 24;
        /// Hindsight is a mean over the later searches and the result, fading by this each ply.
        double fade = 0.9;
        /// For the static ratings, which let the trainer check its sums. Without any they are 0.
        std::shared_ptr<const Weights> weights;
    };
    using Sink = std::function<void(const Sample&)>;

    explicit Sampler(Options options);

    /// The parts of a record have each of its samples once between them. Throws
    /// std::invalid_argument if its moves cannot be played.
    void sample(const GameRecord& record, Shard part, const Sink& sink);

private:
    void sample_game(const SelfPlayGame& game, std::span<const SelfPlayGame> branches,
                     const Sink& sink);
    void sample_detour(const SelfPlayGame& detour, const Sink& sink);
    void emit(Sample sample, const Position& position, const Sink& sink);
    void sample_children(const Sample& parent, const Position& position, const Sink& sink);
    [[nodiscard]] bool is_sampled(const MoveReport& move);

    Options options_;
    std::optional<Engine> judge_;
    // Of the record in hand.
    Shard part_;
    std::uint64_t candidates_ = 0;
    std::uint64_t slight_moves_ = 0;
};

}  // namespace zeno::tournaments
