#include "brain/play/controller.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "brain/play/game_text.hpp"
#include "core/game/referee.hpp"
#include "protocol/text/board_drawing.hpp"
#include "protocol/text/fields.hpp"
#include "protocol/text/notation.hpp"
#include "protocol/text/report_text.hpp"

namespace zeno::brain {

Mode parse_mode(std::string_view text) {
    const auto* name = std::ranges::find(mode_names, protocol::lowered(text));
    if (name == mode_names.end()) {
        throw std::invalid_argument(fmt::format(
            "unknown mode {}: use computer, people, watch or analysis", protocol::excerpt(text)));
    }
    return static_cast<Mode>(name - mode_names.begin());
}

Side parse_colour(std::string_view text) {
    const std::string name = protocol::lowered(text);
    if (name != "black" && name != "white") {
        throw std::invalid_argument(
            fmt::format("unknown colour {}: use black or white", protocol::excerpt(text)));
    }
    return name == "black" ? Side::black : Side::white;
}

Controller::Controller(GameHistory game, Players players, const Settings& settings, Style style,
                       TimeControl time_control)
    : game_(std::move(game)),
      players_(players),
      computer_(settings, std::move(style), time_control, game_.position()),
      saved_moves_(record_of_game(game_).moves) {
    players_.shows_hints = players.shows_hints || players.mode == Mode::analysis;
    restart_computer();
}

bool Controller::is_computers_turn() const {
    return !game_.is_over() && (players_.mode == Mode::watch || (players_.mode == Mode::computer &&
                                                                 game_.actor() != players_.person));
}

bool Controller::has_unsaved_moves() const {
    return !game_.moves().empty() && record_of_game(game_).moves != saved_moves_;
}

void Controller::restart_computer() {
    if (is_computers_turn()) {
        computer_.decide(game_);
    } else if (game_.is_over() || (players_.mode == Mode::people && !players_.shows_hints)) {
        computer_.stop();
    } else {
        computer_.analyse(game_.position(), players_.shows_hints ? hinted_moves : 1);
    }
}

std::optional<std::string> Controller::poll() {
    const std::optional<Decision> decision = computer_.take_decision();
    if (!decision) {
        return std::nullopt;
    }
    if (decision->opening) {
        last_search_.reset();
        return advance(*decision->opening, "Zeno");
    }
    const Report& report = last_search_.emplace(decision->choice.report);
    const Side mover = game_.actor();
    game_.play(report.moves.at(0).move);
    restart_computer();
    return fmt::format(
        "{} plays {} ({}).", protocol::side_name(mover), game_.name(game_.moves().back()),
        decision->choice.is_from_book
            ? "from the book"
            : "rating " + protocol::rating_text(report.rating, report.outcome, report.plies));
}

std::string Controller::advance(const Opening& next, std::string_view who) {
    const Opening before = *game_.opening();
    game_.advance(next);
    if (next.openers_colour() != before.openers_colour()) {
        players_.person = opponent(players_.person);
    }
    restart_computer();
    return fmt::format("{} {}.", who, opening_action_text(before, next, game_.notation()));
}

Opening Controller::persons_opening() const {
    if (is_computers_turn()) {
        throw std::invalid_argument("it is the computer's turn");
    }
    if (game_.opening() == nullptr) {
        throw std::invalid_argument("the game is in no opening that allows this");
    }
    return *game_.opening();
}

std::string Controller::place(Point point) {
    if (is_computers_turn()) {
        throw std::invalid_argument("it is the computer's turn");
    }
    const Position& position = game_.position();
    if (!game_.is_over() && position.is_free(point) &&
        judge_move(position, point) == Verdict::foul) {
        throw std::invalid_argument(game_.name(point) + " is forbidden to Black");
    }
    const Side mover = position.side_to_move();
    const Opening::Task task =
        game_.opening() != nullptr ? game_.opening()->task() : Opening::Task::done;
    game_.play(point);
    restart_computer();
    if (task == Opening::Task::pick) {
        return fmt::format("White keeps {}.", game_.name(point));
    }
    return fmt::format("{} {} {}.", protocol::side_name(mover),
                       task == Opening::Task::offer ? "offers" : "plays", game_.name(point));
}

std::string Controller::undo() {
    GameHistory earlier = game_;
    do {
        if (!earlier.undo()) {
            throw std::invalid_argument(
                game_.moves().empty() || game_.opening_rule() == nullptr
                    ? "there is no move to take back"
                    : "a finished step of the opening cannot be taken back");
        }
    } while (players_.mode == Mode::computer && earlier.actor() != players_.person &&
             !game_.resigned());
    std::string taken = game_.names(game_.moves().subspan(earlier.moves().size()));
    if (taken.empty()) {
        taken = game_.resigned() ? "the resignation" : "the offer";
    }
    game_ = std::move(earlier);
    stop_watching();
    restart_computer();
    return fmt::format("Took back {}.", taken);
}

std::string Controller::redo() {
    const std::size_t before = game_.moves().size();
    if (!game_.redo()) {
        throw std::invalid_argument("there is no move to redo");
    }
    stop_watching();
    if (is_computers_turn()) {
        game_.redo();
    }
    restart_computer();
    return fmt::format("Played {} again.", game_.names(game_.moves().subspan(before)));
}

std::string Controller::go_to(std::size_t move_count) {
    game_.go_to(move_count);
    // The computer would move at once, and the later moves would be lost.
    const bool changes_mode = is_computers_turn() || players_.mode == Mode::watch;
    if (changes_mode) {
        players_.mode = Mode::analysis;
    }
    restart_computer();
    return fmt::format("After move {} of {}.{}", move_count, game_.line().size(),
                       changes_mode ? " Mode: analysis." : "");
}

std::string Controller::resign() {
    if (players_.mode == Mode::watch) {
        throw std::invalid_argument("you are only watching");
    }
    const Side side = players_.mode == Mode::computer ? players_.person : game_.actor();
    game_.resign(side);
    restart_computer();
    return fmt::format("{} resigns.", protocol::side_name(side));
}

void Controller::stop_watching() {
    if (players_.mode == Mode::watch) {
        players_.mode = Mode::analysis;
    }
}

std::string Controller::move_now() {
    if (is_computers_turn()) {
        computer_.hurry();
        return {};
    }
    if (players_.mode != Mode::analysis || game_.is_over()) {
        throw std::invalid_argument("the computer has no move to make");
    }
    if (game_.opening() != nullptr) {
        throw std::invalid_argument("the opening must be finished first");
    }
    while (!computer_.report() && computer_.is_busy(std::chrono::milliseconds{10})) {
    }
    return place(computer_.report().value().moves.at(0).move);
}

std::string Controller::take_colour(Side side) {
    if (game_.opening() != nullptr) {
        Opening next = persons_opening();
        const std::string_view who = protocol::side_name(next.actor());
        next.take_colour(side);
        const std::string action = advance(next, who);
        return players_.mode == Mode::computer
                   ? fmt::format("You play {}.", protocol::side_name(side))
                   : action;
    }
    players_.mode = Mode::computer;
    players_.person = side;
    restart_computer();
    return fmt::format("You play {}.", protocol::side_name(side));
}

std::string Controller::take_alternative() {
    Opening next = persons_opening();
    const Side actor = next.actor();
    next.take_alternative();
    return advance(next, protocol::side_name(actor));
}

std::string Controller::declare(int count) {
    Opening next = persons_opening();
    const Side actor = next.actor();
    next.declare(count);
    return advance(next, protocol::side_name(actor));
}

std::string Controller::set_mode(Mode mode) {
    if (mode == Mode::analysis || players_.mode == Mode::analysis) {
        players_.shows_hints = mode == Mode::analysis;
    }
    players_.mode = mode;
    restart_computer();
    return fmt::format("Mode: {}.", mode_names.at(static_cast<std::size_t>(mode)));
}

std::string Controller::set_level(int level) {
    computer_.set_level(level);
    restart_computer();
    return fmt::format("Level {} of {}.", level, top_level);
}

std::string Controller::show_hints(bool shows) {
    players_.shows_hints = shows;
    if (!is_computers_turn()) {
        restart_computer();
    }
    return shows ? "Hints are on: a number is the chance to win, in percent." : "Hints are off.";
}

std::string Controller::show_numbers(bool shows) {
    players_.shows_numbers = shows;
    return shows ? "The stones are numbered." : "The stones are not numbered.";
}

std::string Controller::start_game(GameHistory game) {
    game_ = std::move(game);
    saved_as_.clear();
    computer_.next_seed();
    restart_computer();
    const Position& position = game_.position();
    const BookSource* book = computer_.style().book.get();
    return fmt::format(
        "A game of {}{}.", protocol::game_name(position.size(), position.rule()),
        book != nullptr && !book->fits(position) ? ", which the book is not for" : "");
}

}  // namespace zeno::brain
