#include "tournaments/training/data/sampler.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "core/proof/move_list.hpp"
#include "core/rating/weights.hpp"
#include "protocol/text/notation.hpp"

namespace zeno::tournaments {
namespace {

constexpr std::uint64_t slight_moves_per_sample = 8;
/// Odd, so that both sides have their turns.
constexpr std::size_t quick_searches_per_sample = 5;

/// For each search, the chance of its side to win as the rest of the game saw it.
std::vector<double> hindsight(const SelfPlayGame& game, double fade) {
    double black_chance = 0.5;
    if (game.winner) {
        black_chance = game.winner == Side::black ? 1 : 0;
    }
    std::vector<double> chances(game.searches.size());
    for (std::size_t ply = chances.size(); ply-- > 0;) {
        const bool is_black = (game.opening.size() + ply) % 2 == 0;
        const int rating = game.searches[ply].rating;
        chances[ply] = is_black ? black_chance : 1 - black_chance;
        black_chance = std::lerp(expected_score(is_black ? rating : -rating), black_chance, fade);
    }
    return chances;
}

/// A board needs linear weights, though no sample depends on them. The rule tells it of fouls.
const LinearModel& linear_model_for(Rule rule) {
    static const LinearModel renju{Weights::built_in()->for_rule(Rule::renju), Rule::renju};
    static const LinearModel others{Weights::built_in()->for_rule(Rule::freestyle),
                                    Rule::freestyle};
    return rule == Rule::renju ? renju : others;
}

/// The builder uses no static rating if a four is on the board, or the mover can win by fours.
bool is_rated(Board& board) {
    const zeno::Summary summary = board.summary();
    const Side mover = board.side_to_move();
    return ((summary.own | summary.enemy) & threat::five) == 0 &&
           !FourSearch{board.lines()}.find(mover, board.cells_with(mover, threat::four));
}

Sample sample_of(const SelfPlayGame& game, Board& board, const SearchRecord& search) {
    Sample sample{game, board, &search, search.rating};
    for (const MoveReport& move : search.moves) {
        sample.effort += move.effort;
    }
    return sample;
}

}  // namespace

CellSet listed_cells(Board& board) {
    FourSearch fours{board.lines()};
    const MoveList forced = list_moves(board, fours, board.summary(), 0);
    CellSet listed;
    std::ranges::for_each(forced.moves, [&](Cell cell) { listed.insert(cell); });
    for (Cell cell = 0; cell < board.area() && !forced.is_complete; ++cell) {
        if (board.is_empty(cell) && board.is_legal(cell)) {
            listed.insert(cell);
        }
    }
    return listed;
}

Sampler::Sampler(Options options) : options_(std::move(options)) {
    if (options_.weights) {
        Settings settings;
        settings.memory_bytes = std::uint64_t{1} << 20;
        settings.weights = options_.weights;
        judge_.emplace(settings);
    }
}

void Sampler::sample(const GameRecord& record, Shard part, const Sink& sink) {
    part_ = part;
    candidates_ = slight_moves_ = record.game.number;
    sample_game(record.game, record.branches, sink);
    for (const SelfPlayGame& branch : record.branches) {
        sample_game(branch, {}, sink);
    }
    for (const SelfPlayGame& detour : record.detours) {
        if (!detour.searches.empty() && part_.owns(candidates_++)) {
            sample_detour(detour, sink);
        }
    }
}

void Sampler::sample_detour(const SelfPlayGame& detour, const Sink& sink) {
    const Position position = protocol::position_after(detour.size, detour.rule, detour.opening);
    Board board{position, linear_model_for(detour.rule)};
    if (is_rated(board)) {
        emit(sample_of(detour, board, detour.searches.front()), position, sink);
    }
}

void Sampler::sample_game(const SelfPlayGame& game, std::span<const SelfPlayGame> branches,
                          const Sink& sink) {
    Position position = protocol::position_after(game.size, game.rule, game.opening);
    Board board{position, linear_model_for(game.rule)};
    const std::vector<double> chances = hindsight(game, options_.fade);
    for (std::size_t ply = 0; ply < chances.size(); ++ply) {
        const SearchRecord& search = game.searches[ply];
        const bool is_overturned = std::ranges::any_of(branches, [&](const SelfPlayGame& branch) {
            return branch.opening.size() == game.opening.size() + ply;
        });
        const bool is_left_out =
            search.is_quick && (game.number + ply) % quick_searches_per_sample != 0;
        if (!is_overturned && !is_left_out && is_rated(board)) {
            Sample sample = sample_of(game, board, search);
            sample.surprise = chances[ply] - expected_score(search.rating);
            if (part_.owns(candidates_++)) {
                emit(sample, position, sink);
            }
            sample_children(sample, position, sink);
        }
        position.play(search.moves.front().move);
        board.play(game.size.index_of(search.moves.front().move));
    }
}

void Sampler::emit(Sample sample, const Position& position, const Sink& sink) {
    if (judge_) {
        judge_->set_position(position);
        sample.static_rating = judge_->static_rating();
    }
    sink(sample);
}

// A proof must not decide which moves are sampled. Wins for the child are proved soonest, so the
// rating would learn to see them everywhere, which cost 40 Elo.
bool Sampler::is_sampled(const MoveReport& move) {
    if (move.effort >= options_.min_child_effort) {
        return true;
    }
    // With no effort below it, a move's rating is the static one.
    return move.effort > 1 && ++slight_moves_ % slight_moves_per_sample == 0;
}

// The search rates far wilder positions than those that games pass through, and these come free.
void Sampler::sample_children(const Sample& parent, const Position& position, const Sink& sink) {
    for (const MoveReport& move : std::span(parent.search->moves).subspan(1)) {
        if (!options_.takes_children || !is_sampled(move) || !part_.owns(candidates_++)) {
            continue;
        }
        Position child = position;
        child.play(move.move);
        const TrialMove trial{parent.board, position.size().index_of(move.move)};
        if (is_rated(parent.board)) {
            emit({.game = parent.game,
                  .board = parent.board,
                  .rating = -move.rating,
                  .effort = move.effort,
                  .surprise = move.outcome == Outcome::open ? -parent.surprise : 0},
                 child, sink);
        }
    }
}

}  // namespace zeno::tournaments
