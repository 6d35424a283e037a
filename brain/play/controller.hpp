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
    /// The search behind the computer's latest move, if there was just one.
    [[nodiscard]] const std::optional<Report>& last_search() const { return last_search_; }

    std::string place(Point point);
    /// Against the computer, these go to the person's previous or next turn.
    std::string undo();
    std::string redo();
    /// Hurries the computer. In analysis it plays the best move so far.
    std::string move_now();
    /// Answers Swap2's question, or else changes sides with the computer.
    std::string take_colour(Side side);
    std::string add_two_stones();

    std::string set_mode(Mode mode);
    std::string set_level(int level);
    std::string show_hints(bool shows);

    std::string start_game(GameHistory game);
    std::string save(const std::filesystem::path& path);
    /// Under the rule of the present game, as records name none.
    std::string load(const std::filesystem::path& path);

private:
    void restart_computer();
    void settle_colours(Side choosers_colour);
    /// Leaves watch mode, in which the computer would move again right after an undo.
    void stop_watching();

    GameHistory game_;
    Players players_;
    Computer computer_;
    std::vector<Point> saved_moves_;
    std::optional<Report> last_search_;
};

}  // namespace zeno::brain
