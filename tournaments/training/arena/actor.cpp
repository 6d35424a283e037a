#include "tournaments/training/arena/actor.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "core/network/layers.hpp"
#include "tournaments/training/data/bytes.hpp"
#include "tournaments/training/data/sampler.hpp"

namespace zeno::tournaments {
namespace {

/// As much as a thread has. Only the pages that a search reaches take memory.
constexpr std::size_t stack_bytes = std::size_t{8} << 20;

Settings rated_by(network::Evaluator& evaluator, Settings settings) {
    settings.evaluator = &evaluator;
    return settings;
}

}  // namespace

Actor::Actor(Settings settings, Pace pace, League league, std::uint64_t seed, std::uint32_t first,
             std::uint32_t stride)
    : player_(rated_by(*this, std::move(settings)), pace, seed, never_),
      league_(league),
      games_fiber_(std::allocator_arg, boost::context::fixedsize_stack(stack_bytes),
                   [=, this](boost::context::fiber&& caller) -> boost::context::fiber {
                       caller_ = std::move(caller);
                       play_games(first, stride);
                   }) {}

void Actor::play_games(std::uint32_t first, std::uint32_t stride) {
    for (std::uint32_t number = first;; number += stride) {
        answers_.clear();
        games_.push_back(player_.play(league_, number, usual_detour_percent).value());
    }
}

void Actor::play_on(std::string_view answer) {
    if (answer_ != nullptr) {
        *answer_ = answer;
    }
    games_fiber_ = std::move(games_fiber_).resume();
}

std::vector<GameRecord> Actor::take_games() {
    return std::exchange(games_, {});
}

network::Verdict Actor::evaluate(Board& board, const Summary& summary,
                                 std::span<std::uint8_t> policies) {
    answer_ = &answers_[board.keys().plain_key()];
    if (answer_->empty()) {
        write_question(board, summary);
        caller_ = std::move(caller_).resume();
    }
    std::copy_n(answer_->begin(), policies.size(), policies.begin());
    ByteReader reader{std::string_view(*answer_).substr(policies.size())};
    return {open_rating(Rating{reader.get<std::int16_t>()}), Log{}};
}

void Actor::write_question(Board& board, const Summary& summary) {
    const Side mover = board.side_to_move();
    question_.clear();
    for (Cell cell = 0; cell < board.area(); ++cell) {
        put<std::uint32_t>(question_, state_for(mover, board.state(cell)));
    }
    const CellSet listed = listed_cells(board);
    for (Cell cell = 0; cell < board.area(); ++cell) {
        put<std::uint8_t>(question_, listed.contains(cell));
    }
    variant_ = network::variant_of(board.lines().rule(), mover);
    put<std::uint8_t>(question_, variant_);
    put<std::uint8_t>(question_, summary.own);
    put<std::uint8_t>(question_, summary.enemy);
}

}  // namespace zeno::tournaments
