#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <string_view>

#include "brain/play/computer.hpp"

namespace zeno::brain {

/// A person against the computer, two people, the computer against itself, or analysis.
enum class Mode : std::uint8_t { computer, people, watch, analysis };

constexpr std::array<std::string_view, 4> mode_names{"computer", "people", "watch", "analysis"};

// These throw std::invalid_argument with the choices.
[[nodiscard]] Mode parse_mode(std::string_view text);
[[nodiscard]] Side parse_colour(std::string_view text);

struct Players {
    Mode mode = Mode::computer;
    Side person = Side::black;  ///< Against the computer.
    bool shows_hints = false;
    bool shows_numbers = false;
};

/// The moves that hints search with equal care, and mark.
constexpr int hinted_moves = 8;

/// What `save` does about a file that it would replace.
enum class Replacing : std::uint8_t {
    games_only,  ///< For a script: another kind of file is refused.
    asks,        ///< For a person: unless the file holds this very game.
    anything,
};

/// A game with its players, for the full screen and the line mode alike. After each action it
/// sets the computer to move, to analyse or to idle.
///
/// An action returns a message for the player. If it cannot be done, it throws an exception with
/// the cause and changes nothing.
class Controller {
public:
    Controller(GameHistory game, Players players, const Settings& settings, Style style,
               TimeControl time_control);

    [[nodiscard]] const GameHistory& game() const { return game_; }
    [[nodiscard]] const Players& players() const { return players_; }
    [[nodiscard]] const Computer& computer() const { return computer_; }
    [[nodiscard]] bool is_computers_turn() const;
    [[nodiscard]] bool has_unsaved_moves() const;

    /// Makes the computer's move if it is ready, and then says so.
    [[nodiscard]] std::optional<std::string> poll();
    /// The search behind the computer's latest move, unless that was a step of an opening.
    [[nodiscard]] const std::optional<Report>& last_search() const { return last_search_; }

    std::string place(Point point);
    /// Against the computer, these go to the person's previous or next turn.
    std::string undo();
    std::string redo();
    /// Hurries the computer. In analysis it plays the best move so far.
    std::string move_now();
    /// Changes to analysis, unless it is then a person's turn.
    std::string go_to(std::size_t move_count);
    std::string resign();
    /// Answers the opening's question, or else changes sides with the computer.
    std::string take_colour(Side side);
    /// Adds two stones in Swap2, or offers ten in Taraguchi-10.
    std::string take_alternative();
    std::string declare(int count);

    std::string set_mode(Mode mode);
    std::string set_level(int level);
    std::string show_hints(bool shows);
    std::string show_numbers(bool shows);

    std::string start_game(GameHistory game);
    void set_replacing(Replacing replacing) { replacing_ = replacing; }
    /// In the format that the extension names. The message may be a question instead.
    std::string save(const std::filesystem::path& path);
    [[nodiscard]] bool awaits_answer() const { return asked_about_.has_value(); }
    std::string answer(bool is_yes);
    /// Under the rule of the present game, unless the record names one.
    std::string load(const std::filesystem::path& path);

private:
    void restart_computer();
    /// The opening, in which a person must be the one to act.
    [[nodiscard]] Opening persons_opening() const;
    /// Returns what `who` has done.
    std::string advance(const Opening& next, std::string_view who);
    [[nodiscard]] bool holds_this_game(const std::filesystem::path& path) const;
    std::string write(const std::filesystem::path& path);
    /// Leaves watch mode, in which the computer would move again right after an undo.
    void stop_watching();

    GameHistory game_;
    Players players_;
    Computer computer_;
    std::vector<Point> saved_moves_;
    std::optional<Report> last_search_;
    Replacing replacing_ = Replacing::games_only;
    std::optional<std::filesystem::path> asked_about_;
    std::filesystem::path saved_as_;  ///< Of this game.
};

}  // namespace zeno::brain
