#include "brain/play/game_history.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "core/game/referee.hpp"

namespace zeno::brain {

GameHistory::GameHistory(Size size, Rule rule, const OpeningRule* opening_rule, protocol::Rows rows)
    : game_({size, rule}), rows_(rows) {
    start_.size = size;
    start_.rule = rule;
    if (opening_rule != nullptr) {
        step_.emplace_back(*opening_rule, size, rule);
    }
}

GameHistory::GameHistory(protocol::GameRecord start, protocol::Rows rows)
    : start_(std::move(start)),
      game_(protocol::position_at(start_, start_.moves.size())),
      rows_(rows) {
    if (protocol::play_out(start_).game.is_over()) {
        throw std::invalid_argument("the game is over before play could begin");
    }
}

bool GameHistory::starts_empty() const {
    return !start_.is_set_up() && start_.first == Side::black && start_.moves.empty();
}

std::string_view GameHistory::opening_name() const {
    return starts_empty() ? zeno::opening_name(position().size(), moves()) : "";
}

std::span<const Point> GameHistory::last_moves() const {
    return moves().last(std::min<std::size_t>(moves().size(), 2));
}

const Opening* GameHistory::opening() const {
    return step_.empty() || step_.back().is_done() ? nullptr : &step_.back();
}

const OpeningRule* GameHistory::opening_rule() const {
    return step_.empty() ? nullptr : &step_.back().rule();
}

Side GameHistory::actor() const {
    return opening() != nullptr ? opening()->actor() : position().side_to_move();
}

std::string GameHistory::names(std::span<const Point> points) const {
    return protocol::move_names(points, " ", notation());
}

std::optional<Side> GameHistory::winner() const {
    return resigned_ ? opponent(*resigned_) : game_.winner();
}

std::vector<Point> GameHistory::five() const {
    return ending() == Ending::five ? winning_line(position(), moves().back())
                                    : std::vector<Point>{};
}

void GameHistory::require_free(Point point) const {
    if (is_over()) {
        throw std::invalid_argument("the game is over");
    }
    if (!position().is_free(point)) {
        throw std::invalid_argument(name(point) + (position().size().contains(point)
                                                       ? " is occupied"
                                                       : " is off the board"));
    }
}

void GameHistory::play(Point point) {
    if (opening() != nullptr) {
        Opening next = *opening();
        if (next.task() != Opening::Task::swap) {
            require_free(point);
        }
        next.place(point);
        advance(next);
        return;
    }
    require_free(point);
    game_.play(point);
    if (line_.size() < moves().size() || line_[moves().size() - 1] != point) {
        line_.assign(moves().begin(), moves().end());
        if (!step_.empty() && moves().size() <= step_.back().stones().size()) {
            step_.clear();  // It is no longer the game that the opening rule has led to.
        }
    }
}

void GameHistory::advance(const Opening& next) {
    if (is_over()) {
        throw std::invalid_argument("the game is over");
    }
    for (const Point stone : std::span{next.stones()}.subspan(moves().size())) {
        game_.play(stone);
    }
    line_ = next.stones();
    if (next.is_done() || next.step_index() != step_.back().step_index()) {
        step_.clear();
    }
    step_.push_back(next);
}

void GameHistory::resign(Side side) {
    if (is_over()) {
        throw std::invalid_argument("the game is over");
    }
    resigned_ = side;
}

bool GameHistory::undo() {
    if (resigned_) {
        resigned_.reset();
        return true;
    }
    if (step_.size() > 1) {
        step_.pop_back();
        line_ = step_.back().stones();
        return moves().size() == line_.size() || game_.undo();
    }
    return (step_.empty() || moves().size() > step_.back().stones().size()) && game_.undo();
}

bool GameHistory::redo() {
    if (is_over() || moves().size() == line_.size()) {
        return false;
    }
    play(line_[moves().size()]);
    return true;
}

void GameHistory::go_to(std::size_t move_count) {
    if (opening() != nullptr) {
        throw std::invalid_argument("the opening must be finished first");
    }
    if (move_count > line_.size()) {
        throw std::invalid_argument(fmt::format("the game has {} moves", line_.size()));
    }
    resigned_.reset();
    while (moves().size() > move_count) {
        game_.undo();
    }
    while (moves().size() < move_count) {
        game_.play(line_[moves().size()]);
    }
}

GameHistory game_of_record(const protocol::GameRecord& record, Rule rule, protocol::Rows rows) {
    protocol::GameRecord start;
    start.size = record.size;
    start.rule = record.rule.value_or(rule);
    start.black_stones = record.black_stones;
    start.white_stones = record.white_stones;
    start.first = record.first;
    start.moves.assign(
        record.moves.begin(),
        std::find(record.moves.rbegin(), record.moves.rend(), protocol::pass_move).base());
    const std::size_t fixed = start.moves.size();
    start.times.resize(fixed);
    GameHistory game{std::move(start), rows};
    for (const Point move : std::span{record.moves}.subspan(fixed)) {
        try {
            game.play(move);
        } catch (const std::invalid_argument& error) {
            throw std::invalid_argument(fmt::format(
                "move {} of {}: {}", fixed + game.moves().size() + 1,
                protocol::game_name(record.size, game.position().rule()), error.what()));
        }
    }
    return game;
}

protocol::GameRecord record_of_game(const GameHistory& game) {
    protocol::GameRecord record = game.start();
    for (const Point move : game.moves()) {
        record.add(move);
    }
    if (game.is_over()) {
        record.tags["RE"] = !game.winner() ? "0" : game.winner() == Side::black ? "B+" : "W+";
    }
    return record;
}

}  // namespace zeno::brain
