#include "tournaments/training/data/lessons.hpp"

#include <cmath>
#include <span>
#include <utility>

namespace zeno::tournaments {
namespace {

constexpr std::uint64_t slight_moves_per_sample = 8;

double chance_of(int rating) {
    return 1 / (1 + std::exp(-static_cast<double>(rating) / points_per_logit));
}

/// For each thought, the chance of its side to win as the rest of the game saw it.
std::vector<double> hindsight(const SelfPlayGame& game, double fade) {
    double black_chance = 0.5;
    if (game.winner) {
        black_chance = game.winner == Side::black ? 1 : 0;
    }
    std::vector<double> chances(game.thoughts.size());
    for (std::size_t ply = chances.size(); ply-- > 0;) {
        const bool is_black = (game.opening.size() + ply) % 2 == 0;
        const int rating = game.thoughts[ply].rating;
        chances[ply] = is_black ? black_chance : 1 - black_chance;
        black_chance = std::lerp(chance_of(is_black ? rating : -rating), black_chance, fade);
    }
    return chances;
}

}  // namespace

Teacher::Teacher(Options options) : options_(std::move(options)) {
    if (options_.weights) {
        Settings settings;
        settings.memory_bytes = std::uint64_t{1} << 20;
        settings.weights = options_.weights;
        judge_.emplace(settings);
    }
}

void Teacher::teach(const SelfPlayGame& game, const Pupil& pupil) {
    Position position(game.size, game.rule);
    for (const Point move : game.opening) {
        position.play(move);
    }
    const std::vector<double> chances = hindsight(game, options_.fade);
    for (std::size_t ply = 0; ply < chances.size(); ++ply) {
        const Thought& thought = game.thoughts[ply];
        if (const Features features = features_of(position); features.is_rated) {
            Lesson lesson{position, features, game, &thought, thought.rating};
            lesson.surprise = chances[ply] - chance_of(thought.rating);
            for (const MoveReport& move : thought.moves) {
                lesson.effort += move.effort;
            }
            give(lesson, pupil);
            teach_children(lesson, pupil);
        }
        position.play(thought.moves.front().move);
    }
}

void Teacher::give(Lesson lesson, const Pupil& pupil) {
    if (judge_) {
        judge_->set_position(lesson.position);
        lesson.static_rating = judge_->static_rating();
    }
    pupil(lesson);
}

// A proof must not help a move in. Wins for the child are proved soonest, so the rating would learn
// to see them everywhere, which cost 40 Elo.
bool Teacher::is_sampled(const MoveReport& move) {
    if (move.effort >= options_.min_child_effort) {
        return true;
    }
    // With no effort below it, a move's rating is the static one.
    return move.effort > 1 && ++slight_moves_ % slight_moves_per_sample == 0;
}

// The search rates far wilder positions than those that games pass through, and these come free.
void Teacher::teach_children(const Lesson& parent, const Pupil& pupil) {
    for (const MoveReport& move : std::span(parent.thought->moves).subspan(1)) {
        if (!is_sampled(move)) {
            continue;
        }
        Position child = parent.position;
        child.play(move.move);
        if (const Features features = features_of(child); features.is_rated) {
            give({.position = child,
                  .features = features,
                  .game = parent.game,
                  .rating = -move.rating,
                  .effort = move.effort,
                  .surprise = move.outcome == Outcome::open ? -parent.surprise : 0},
                 pupil);
        }
    }
}

}  // namespace zeno::tournaments
