#include "brain/play/game_history.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "core/game/referee.hpp"
#include "core/player/swap2.hpp"
#include "protocol/text/notation.hpp"

namespace zeno::brain {

GameHistory::GameHistory(Size size, Rule rule, bool opens_by_swap2)
    : game_({size, rule}), stage_(opens_by_swap2 ? Stage::first_stones : Stage::playing) {}

std::span<const Point> GameHistory::last_moves() const {
    return moves().last(std::min<std::size_t>(moves().size(), 2));
}

std::vector<Point> GameHistory::five() const {
    return winner() ? winning_line(position(), moves().back()) : std::vector<Point>{};
}

bool GameHistory::awaits_choice() const {
    return stage_ == Stage::first_choice || stage_ == Stage::last_choice;
}

Side GameHistory::actor() const {
    if (stage_ == Stage::playing) {
        return position().side_to_move();
    }
    return stage_ == Stage::first_stones || stage_ == Stage::last_choice ? Side::black
                                                                         : Side::white;
}

void GameHistory::play(Point point) {
    if (awaits_choice()) {
        throw std::invalid_argument("a colour must be chosen first");
    }
    if (!is_over() && !position().is_free(point)) {
        throw std::invalid_argument(protocol::move_name(point) + (position().size().contains(point)
                                                                      ? " is occupied"
                                                                      : " is off the board"));
    }
    game_.play(point);
    if (line_.size() < moves().size() || line_[moves().size() - 1] != point) {
        line_.assign(moves().begin(), moves().end());
    }
    if ((stage_ == Stage::first_stones && moves().size() == swap2_first_stones) ||
        (stage_ == Stage::more_stones && moves().size() == swap2_all_stones)) {
        stage_ = stage_ == Stage::first_stones ? Stage::first_choice : Stage::last_choice;
        fixed_ = moves().size();
    }
}

bool GameHistory::undo() {
    return moves().size() > fixed_ && game_.undo();
}

bool GameHistory::redo() {
    if (moves().size() == line_.size()) {
        return false;
    }
    play(line_[moves().size()]);
    return true;
}

void GameHistory::settle_colours() {
    if (!awaits_choice()) {
        throw std::invalid_argument("there is no colour to choose now");
    }
    stage_ = Stage::playing;
}

void GameHistory::add_two_stones() {
    if (stage_ != Stage::first_choice) {
        throw std::invalid_argument("two stones can be added only after Swap2's first three");
    }
    stage_ = Stage::more_stones;
}

GameHistory game_after(Size size, Rule rule, std::span<const Point> moves) {
    GameHistory game{size, rule};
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
