#include "core/game/game.hpp"

#include <stdexcept>
#include <utility>

#include "core/game/referee.hpp"

namespace zeno {

int stones_for_a_draw(Size size, Rule rule, DrawRule draws) {
    constexpr int renju_margin = 25;
    // On the smallest boards the margin would leave no game to play.
    const bool has_margin =
        draws == DrawRule::gomocup && rule == Rule::renju && size.area() >= 2 * renju_margin;
    return size.area() - (has_margin ? renju_margin : 0);
}

Game::Game(Position start, DrawRule draws)
    : position_(std::move(start)),
      stones_for_a_draw_(stones_for_a_draw(position_.size(), position_.rule(), draws)),
      winner_(zeno::winner(position_)) {}

std::optional<Ending> Game::ending() const {
    if (winner_) {
        return is_lost_by_foul_ ? Ending::foul : Ending::five;
    }
    return position_.stone_count() >= stones_for_a_draw_ ? std::optional{Ending::draw}
                                                         : std::nullopt;
}

void Game::play(Point point) {
    require_open();
    const Side mover = position_.side_to_move();
    const Verdict verdict = judge_move(position_, point);
    moves_.push_back(point);
    position_.play(point);
    if (verdict != Verdict::play_on) {
        is_lost_by_foul_ = verdict == Verdict::foul;
        winner_ = is_lost_by_foul_ ? opponent(mover) : mover;
    }
}

void Game::pass() {
    require_open();
    position_.set_side_to_move(opponent(position_.side_to_move()));
}

bool Game::undo() {
    if (moves_.empty()) {
        return false;
    }
    const bool was_black = position_.at(moves_.back()) == Stone::black;
    position_.set_side_to_move(was_black ? Side::black : Side::white);
    position_.set(moves_.back(), Stone::none);
    moves_.pop_back();
    winner_.reset();
    return true;
}

void Game::require_open() const {
    if (is_over()) {
        throw std::invalid_argument("the game is over");
    }
}

}  // namespace zeno
