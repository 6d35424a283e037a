#include <fmt/format.h>

#include <csignal>
#include <cstdlib>
#include <iostream>
#include <stdexcept>

#include "brain/commands/command.hpp"
#include "brain/commands/position_options.hpp"
#include "brain/play/line_mode.hpp"
#include "brain/screen/full_screen.hpp"
#include "protocol/files/book_file.hpp"
#include "protocol/support/interrupt.hpp"
#include "protocol/support/terminal.hpp"
#include "protocol/text/notation.hpp"

namespace zeno::brain {
namespace {

constexpr int default_level = 3;
constexpr std::int64_t longest_move_ms = 86'400'000;

void declare_play(Options& options) {
    declare_position_options(options);
    declare_style_options(options, default_level);
    options.value("colour", "C", "yours: black, who starts, or white", "black")
        .value("mode", "M",
               "computer (you against it), people, watch (it against itself) or analysis",
               "computer")
        .flag("swap2", "open by Swap2; with --colour black you place the first three stones")
        .flag("hints", "mark the best moves on the board")
        .value("time-ms", "T", "the computer's time for a move", "2000")
        .flag("plain", "lines of text instead of the full screen");
}

GameHistory first_game(const Options& options) {
    const protocol::GameRecord record = given_record(options);
    const Rule rule = record.rule.value_or(Rule::freestyle);
    if (options.given("swap2") && (options.given("load") || options.given("moves"))) {
        throw std::invalid_argument("give only one of --moves, --load and --swap2");
    }
    if (record.is_set_up() || std::ranges::count(record.moves, protocol::pass_move) > 0) {
        throw std::invalid_argument("play needs moves that alternate from an empty board");
    }
    return options.given("swap2") ? GameHistory{record.size, rule, true}
                                  : game_after(record.size, rule, record.moves);
}

const std::atomic<bool>& catch_interrupts_and_hangups() {
#ifdef SIGHUP
    std::signal(SIGHUP, [](int /*signal*/) { std::raise(SIGTERM); });
#endif
    return protocol::catch_interrupts();
}

void play_in_terminal(Controller& controller, [[maybe_unused]] bool wants_plain,
                      const std::atomic<bool>& interrupted) {
#ifdef ZENO_FULL_SCREEN
    const char* const no_colour = std::getenv("NO_COLOR");
    if (!wants_plain && protocol::is_interactive() &&
        play_full_screen(controller, no_colour == nullptr || *no_colour == '\0', interrupted)) {
        return;
    }
#endif
    play_by_lines(controller, interrupted);
}

/// The moves are always printed, so that even a game that was not saved can be taken up again.
void print_and_save(Controller& controller, bool saves) {
    const GameHistory& game = controller.game();
    const Size size = game.position().size();
    if (!game.moves().empty()) {
        std::cout << fmt::format(
            "To go on: pbrain-zeno play --rule {} --size {}x{} --colour {} --level {} --moves {}\n",
            protocol::rule_name(game.position().rule()), size.width, size.height,
            controller.players().person == Side::black ? "black" : "white",
            controller.computer().style().level, protocol::move_names(game.moves()));
    }
    if (saves && controller.has_unsaved_moves()) {
        const auto name = [](int number) { return fmt::format("zeno-{}.psq", number); };
        int number = 1;
        while (std::filesystem::exists(name(number))) {
            ++number;
        }
        std::cout << controller.save(name(number)) << '\n';
    }
}

void play(const Options& options) {
    GameHistory game = first_game(options);
    Style style = playing_style(options);
    if (style.book) {
        protocol::require_fit(*style.book, protocol::path_from_utf8(options.text("book")),
                              game.position());
    }
    const Players players{parse_mode(options.text("mode")), parse_colour(options.text("colour")),
                          options.given("hints")};
    const TimeControl time_control{
        std::chrono::milliseconds{options.integer("time-ms", 0, longest_move_ms)},
        options.given("seed")};
    const std::atomic<bool>& interrupted = catch_interrupts_and_hangups();
    Controller controller{std::move(game), players, engine_settings(options), std::move(style),
                          time_control};
    const bool had_terminal = protocol::is_interactive();
    try {
        play_in_terminal(controller, options.given("plain"), interrupted);
    } catch (const std::exception&) {
        print_and_save(controller, true);
        throw;
    }
    print_and_save(controller, interrupted || had_terminal != protocol::is_interactive());
}

}  // namespace

Command play_command() {
    return {"play", "Play a game in the terminal, with hints and levels", declare_play, play};
}

}  // namespace zeno::brain
