#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "core/engine.hpp"
#include "tournaments/training/data/features.hpp"
#include "tournaments/training/data/records.hpp"

namespace zeno::tournaments {

/// A position that the builder would rate, and what a game says of it.
struct Lesson {
    const Position& position;
    const Features& features;
    const SelfPlayGame& game;
    /// The search that was made here. A child, the position after a move that was searched but not
    /// played, has none.
    const Thought* thought = nullptr;
    int rating = 0;
    std::uint64_t effort = 0;
    /// How much better the game went for the side to move than expected, as a chance to win.
    double surprise = 0;
    int static_rating = 0;

    [[nodiscard]] bool is_child() const { return thought == nullptr; }
    /// Where all is lost or drawn, no move is better than another.
    [[nodiscard]] bool teaches_policy() const {
        return !is_child() &&
               (thought->outcome == Outcome::open || thought->outcome == Outcome::win);
    }
};

/// Picks the lessons from games.
class Teacher {
public:
    struct Options {
        /// Of the children with less effort than this, only a few become lessons.
        std::uint64_t min_child_effort = 24;
        /// Hindsight is a mean over the later searches and the result, fading by this each ply.
        double fade = 0.9;
        /// For the static ratings, which let the trainer check its sums. Without any they are 0.
        std::shared_ptr<const Weights> weights;
    };
    using Pupil = std::function<void(const Lesson&)>;

    explicit Teacher(Options options);

    /// Throws std::invalid_argument if the game's moves cannot be played.
    void teach(const SelfPlayGame& game, const Pupil& pupil);

private:
    void give(Lesson lesson, const Pupil& pupil);
    void teach_children(const Lesson& parent, const Pupil& pupil);
    [[nodiscard]] bool is_sampled(const MoveReport& move);

    Options options_;
    std::optional<Engine> judge_;
    std::uint64_t slight_moves_ = 0;
};

}  // namespace zeno::tournaments
