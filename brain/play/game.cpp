#include "brain/play/game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "core/game/referee.hpp"
#include "core/player/swap2.hpp"
#include "protocol/text/notation.hpp"

namespace zeno::brain {

Game::Game(Size size, Rule rule, bool opens_by_swap2)
    : position_(size, rule), stage_(opens_by_swap2 ? Stage::first_stones : Stage::playing) {}

std::span<const Point> Game::last_moves() const {
    return moves().last(std::min<std::size_t>(played_, 2));
}

bool Game::awaits_choice() const {
    return stage_ == Stage::first_choice || stage_ == Stage::last_choice;
}

Side Game::actor() const {
    if (stage_ == Stage::playing) {
        return position_.side_to_move();
    }
    return stage_ == Stage::first_stones || stage_ == Stage::last_choice ? Side::black
                                                                         : Side::white;
}

void Game::play(Point point) {
    if (is_over()) {
        throw std::invalid_argument("the game is over");
    }
    if (awaits_choice()) {
        throw std::invalid_argument("a colour must be chosen first");
    }
    if (!position_.is_free(point)) {
        throw std::invalid_argument(protocol::move_name(point) + (position_.size().contains(point)
                                                                      ? " is occupied"
                                                                      : " is off the board"));
    }
    const Side mover = position_.side_to_move();
    const Verdict verdict = judge_move(position_, point);
    if (played_ == line_.size() || line_[played_] != point) {
        line_.resize(played_);
        line_.push_back(point);
    }
    ++played_;
    position_.play(point);
    if (verdict == Verdict::five) {
        winner_ = mover;
        five_ = winning_line(position_, point);
    } else if (verdict == Verdict::foul) {
        winner_ = opponent(mover);
    }
    if ((stage_ == Stage::first_stones && played_ == swap2_first_stones) ||
        (stage_ == Stage::more_stones && played_ == swap2_all_stones)) {
        stage_ = stage_ == Stage::first_stones ? Stage::first_choice : Stage::last_choice;
        fixed_ = played_;
    }
}

bool Game::undo() {
    if (played_ == fixed_) {
        return false;
    }
    position_.set(line_[--played_], Stone::none);
    position_.set_side_to_move(opponent(position_.side_to_move()));
    winner_.reset();
    five_.clear();
    return true;
}

bool Game::redo() {
    if (played_ == line_.size()) {
        return false;
    }
    play(line_[played_]);
    return true;
}

void Game::settle_colours() {
    if (!awaits_choice()) {
        throw std::invalid_argument("there is no colour to choose now");
    }
    stage_ = Stage::playing;
}

void Game::add_two_stones() {
    if (stage_ != Stage::first_choice) {
        throw std::invalid_argument("two stones can be added only after Swap2's first three");
    }
    stage_ = Stage::more_stones;
}

Game game_after(Size size, Rule rule, std::span<const Point> moves) {
    Game game{size, rule};
    for (const Point move : moves) {
        try {
            game.play(move);
        } catch (const std::invalid_argument& error) {
            throw std::invalid_argument(fmt::format("move {} of {}: {}", game.moves().size() + 1,
                                                    protocol::game_name(size, rule), error.what()));
        }
    }
    return game;
}

}  // namespace zeno::brain
