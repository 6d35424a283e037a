#include "brain/play/controller.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "core/game/referee.hpp"
#include "protocol/records/game_file.hpp"
#include "protocol/text/board_drawing.hpp"
#include "protocol/text/fields.hpp"
#include "protocol/text/notation.hpp"

namespace zeno::brain {
namespace {

/// Guards against a slip of the hand that would replace some other file with a game.
void require_game_or_nothing(const std::filesystem::path& path) {
    std::error_code ignored;
    if (std::filesystem::is_regular_file(path, ignored) &&
        std::filesystem::file_size(path, ignored) > 0 &&
        protocol::lowered(protocol::path_text(path.extension())) != ".psq") {
        throw std::invalid_argument(protocol::path_text(path) + " exists, and is no .psq file");
    }
}

}  // namespace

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
      saved_moves_(game_.moves().begin(), game_.moves().end()) {
    players_.shows_hints = players.shows_hints || players.mode == Mode::analysis;
    restart_computer();
}

bool Controller::is_computers_turn() const {
    return !game_.is_over() && (players_.mode == Mode::watch || (players_.mode == Mode::computer &&
                                                                 game_.actor() != players_.person));
}

bool Controller::has_unsaved_moves() const {
    return !game_.moves().empty() && !std::ranges::equal(game_.moves(), saved_moves_);
}

void Controller::restart_computer() {
    if (is_computers_turn()) {
        computer_.decide(game_);
    } else if (game_.is_over() || (players_.mode == Mode::people && !players_.shows_hints)) {
        computer_.stop();
    } else {
        computer_.analyse(game_.position());
    }
}

std::optional<std::string> Controller::poll() {
    const std::optional<Decision> decision = computer_.take_decision();
    if (!decision) {
        return std::nullopt;
    }
    last_search_ = decision->search;
    std::string action = game_.stage() == Stage::playing
                             ? fmt::format("{} plays", protocol::side_name(game_.actor()))
                             : "Zeno places";
    if (game_.awaits_choice()) {
        action = decision->moves.empty() ? "Zeno takes Black" : "Zeno takes White and plays";
        settle_colours(decision->moves.empty() ? Side::black : Side::white);
    }
    for (const Point move : decision->moves) {
        game_.play(move);
        action += ' ' + protocol::move_name(move);
    }
    restart_computer();
    return fmt::format("{} ({}).", action, decision->reason);
}

std::string Controller::place(Point point) {
    if (is_computers_turn()) {
        throw std::invalid_argument("it is the computer's turn");
    }
    const Position& position = game_.position();
    if (!game_.is_over() && position.is_free(point) &&
        judge_move(position, point) == Verdict::foul) {
        throw std::invalid_argument(protocol::move_name(point) + " is forbidden to Black");
    }
    const Side mover = position.side_to_move();
    game_.play(point);
    restart_computer();
    return fmt::format("{} plays {}.", protocol::side_name(mover), protocol::move_name(point));
}

std::string Controller::undo() {
    GameHistory earlier = game_;
    do {
        if (!earlier.undo()) {
            throw std::invalid_argument("there is no move to take back");
        }
    } while (players_.mode == Mode::computer && earlier.actor() != players_.person);
    const std::string moves =
        protocol::move_names(game_.moves().subspan(earlier.moves().size()), " ");
    game_ = std::move(earlier);
    stop_watching();
    restart_computer();
    return fmt::format("Took back {}.", moves);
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
    return fmt::format("Played {} again.",
                       protocol::move_names(game_.moves().subspan(before), " "));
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
    while (!computer_.report() && computer_.is_busy(std::chrono::milliseconds{10})) {
    }
    return place(computer_.report().value().moves.at(0).move);
}

void Controller::settle_colours(Side choosers_colour) {
    if (game_.actor() != choosers_colour) {
        players_.person = opponent(players_.person);
    }
    game_.settle_colours();
}

std::string Controller::take_colour(Side side) {
    if (game_.awaits_choice() && !is_computers_turn()) {
        settle_colours(side);
    } else if (game_.stage() != Stage::playing) {
        throw std::invalid_argument("Swap2 gives you no choice of colour now");
    } else {
        players_.mode = Mode::computer;
        players_.person = side;
    }
    restart_computer();
    return fmt::format("You play {}.", protocol::side_name(side));
}

std::string Controller::add_two_stones() {
    if (is_computers_turn()) {
        throw std::invalid_argument("it is the computer's turn");
    }
    game_.add_two_stones();
    return "You add two stones.";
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
    if (players_.mode == Mode::people) {
        restart_computer();
    }
    return shows ? "Hints are on: a digit is the chance to win, in tenths." : "Hints are off.";
}

std::string Controller::start_game(GameHistory game) {
    game_ = std::move(game);
    computer_.next_seed();
    restart_computer();
    const Position& position = game_.position();
    const BookSource* book = computer_.style().book.get();
    return fmt::format(
        "A game of {}{}.", protocol::game_name(position.size(), position.rule()),
        book != nullptr && !book->fits(position) ? ", which the book is not for" : "");
}

std::string Controller::save(const std::filesystem::path& path) {
    const auto name_of = [&](Side side) {
        const bool is_zeno = players_.mode == Mode::watch ||
                             (players_.mode == Mode::computer && side != players_.person);
        return is_zeno ? fmt::format("Zeno level {}", computer_.style().level) : "Person";
    };
    protocol::GameRecord record;
    record.size = game_.position().size();
    record.black = name_of(Side::black);
    record.white = name_of(Side::white);
    for (const Point move : game_.moves()) {
        record.add(move);
    }
    require_game_or_nothing(path);
    protocol::write_file_atomically(path, protocol::psq_text(record));
    saved_moves_ = record.moves;
    return fmt::format("Saved {}.", protocol::path_text(path));
}

std::string Controller::load(const std::filesystem::path& path) {
    const protocol::GameRecord record = protocol::read_game(path);
    GameHistory loaded = game_after(record.size, game_.position().rule(), record.moves);
    stop_watching();
    saved_moves_ = record.moves;
    return fmt::format("Loaded {}. {}", protocol::path_text(path), start_game(std::move(loaded)));
}

}  // namespace zeno::brain
