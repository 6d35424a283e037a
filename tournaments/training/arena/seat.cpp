#include "tournaments/training/arena/seat.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "core/network/layers.hpp"
#include "core/player/random.hpp"
#include "core/proof/move_list.hpp"
#include "tournaments/training/data/bytes.hpp"

namespace zeno::tournaments {
namespace {

/// One game in so many has a fork, and one opening in so many is taken however uneven it is.
constexpr int games_per_fork = 2;
constexpr int openings_per_uneven = 8;
constexpr int latest_fork_ply = 40;

Settings advised_by(network::Evaluator& adviser, Settings settings) {
    settings.evaluator = &adviser;
    return settings;
}

/// The start of a game that leaves this one by a move that was not played. Most of a search lies
/// behind such moves.
std::optional<SelfPlayGame> fork_of(const SelfPlayGame& game, Random& random) {
    if (game.thoughts.empty() || random.below(games_per_fork) != 0) {
        return std::nullopt;
    }
    const int ply = random.below(std::min(static_cast<int>(game.thoughts.size()), latest_fork_ply));
    std::vector<MoveReport> others(game.thoughts[ply].moves.begin() + 1,
                                   game.thoughts[ply].moves.end());
    std::erase_if(others, [](const MoveReport& move) { return move.outcome != Outcome::open; });
    if (others.empty()) {
        return std::nullopt;
    }
    SelfPlayGame fork{game.number, game.size, game.rule, game.opening, {}, std::nullopt};
    for (const Thought& thought : std::span(game.thoughts).first(ply)) {
        fork.opening.push_back(thought.moves.front().move);
    }
    fork.opening.push_back(others[random.below(static_cast<int>(others.size()))].move);
    return fork;
}

}  // namespace

Seat::Seat(Settings settings, Pace pace, Starts starts, std::uint32_t first, std::uint32_t stride)
    : player_{Engine(advised_by(*this, std::move(settings))), pace, {}},
      starts_(std::move(starts)),
      size_(starts_.leagues[first % starts_.leagues.size()].size),
      fiber_([this, first, stride] { play_games(first, stride); }) {}

void Seat::play_games(std::uint32_t first, std::uint32_t stride) {
    const std::atomic<bool> never = false;
    Random random{~starts_.recipe.seed, first};
    for (std::uint32_t number = first;; number += stride) {
        Starts starts = starts_;
        if (random.below(openings_per_uneven) == 0) {
            starts.recipe.max_rating = max_open_rating;
            starts.recipe.max_stones = starts.recipe.min_stones + 3;
        }
        answers_.clear();
        for (std::optional start = starts.game(number, player_.engine); start;) {
            games_.push_back(play_out(*start, player_, player_, never).value());
            start = fork_of(games_.back(), random);
        }
    }
}

void Seat::play_on(std::string_view answer) {
    if (answer_ != nullptr) {
        *answer_ = answer;
    }
    fiber_.resume();
}

std::vector<SelfPlayGame> Seat::take_games() {
    return std::exchange(games_, {});
}

void Seat::evaluate(Board& board, const Summary& summary) {
    answer_ = &answers_[board.keys().plain_key()];
    if (answer_->empty()) {
        write_question(board, summary);
        fiber_.pause();
    }
}

void Seat::write_question(Board& board, const Summary& summary) {
    const Side mover = board.side_to_move();
    FourSearch fours{board.lines()};
    const MoveList forced = list_moves(board, fours, summary, 0);
    question_.resize(board.area() * (sizeof(CellState) + 1));
    char* const is_listed = &question_[board.area() * sizeof(CellState)];
    for (Cell cell = 0; cell < board.area(); ++cell) {
        const CellState look = state_for(mover, board.state(cell));
        std::memcpy(&question_[cell * sizeof look], &look, sizeof look);
        is_listed[cell] =
            static_cast<char>(!forced.is_complete && board.is_empty(cell) && board.is_legal(cell));
    }
    std::ranges::for_each(forced.moves, [&](Cell cell) { is_listed[cell] = 1; });
    variant_ = network::variant_of(board.lines().rule(), mover);
    put<std::uint8_t>(question_, variant_);
    put<std::uint8_t>(question_, summary.own);
    put<std::uint8_t>(question_, summary.enemy);
}

int Seat::rating() const {
    ByteReader reader{std::string_view(*answer_).substr(size_.area())};
    return std::clamp<int>(reader.get<std::int16_t>(), -max_open_rating, max_open_rating);
}

CellScore Seat::policy_score(Cell cell) const {
    return CellScore{static_cast<unsigned char>((*answer_)[cell])} << score_policy_shift;
}

void Seat::write_policy_scores(const Board& board, CellScore* notes) const {
    for (Cell cell = 0; cell < board.area(); ++cell) {
        notes[cell] = board.is_empty(cell) ? policy_score(cell) : 0;
    }
}

}  // namespace zeno::tournaments
