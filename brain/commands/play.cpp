#include <fmt/format.h>

#include <csignal>
#include <cstdlib>
#include <iostream>
#include <stdexcept>

#include "brain/commands/command.hpp"
#include "brain/play/line_mode.hpp"
#include "brain/screen/full_screen.hpp"
#include "protocol/files/book_file.hpp"
#include "protocol/files/game_reader.hpp"
#include "protocol/support/interrupt.hpp"
#include "protocol/support/terminal.hpp"
#include "protocol/text/notation.hpp"

namespace zeno::brain {
namespace {

constexpr int default_level = 3;
constexpr std::int64_t longest_move_ms = 86'400'000;

void declare_play(Options& options) {
    declare_game_options(options);
    declare_style_options(options, default_level);
    auto add = options.add_options();
    add("colour", text_value("C")->default_value("black"), "yours: black, who starts, or white");
    add("mode", text_value("M")->default_value("computer"),
        "computer (you against it), people, watch (it against itself) or analysis");
    add("swap2", "open by Swap2; with --colour black you place the first three stones");
    add("hints", "mark the best moves on the board");
    add("time-ms", text_value("T")->default_value("2000"), "the computer's time for a move");
    add("moves", text_value("MOVES"), "start after these moves, like h8i9");
    add("load", text_value("FILE"), "go on with a saved game");
    add("plain", "lines of text instead of the full screen");
}

Game first_game(const Values& values) {
    if (values.count("moves") + values.count("load") + values.count("swap2") > 1) {
        throw std::invalid_argument("give only one of --moves, --load and --swap2");
    }
    const Size size = protocol::parse_size(*text_option(values, "size"));
    const Rule rule = protocol::parse_rule(*text_option(values, "rule"));
    if (const std::optional<std::string> file = text_option(values, "load")) {
        const protocol::GameRecord record =
            protocol::read_game(protocol::path_from_utf8(*file),
                                values["size"].defaulted() ? std::nullopt : std::optional{size});
        return game_after(record.size, rule, record.moves);
    }
    if (const std::optional<std::string> moves = text_option(values, "moves")) {
        return game_after(size, rule, protocol::parse_moves(*moves));
    }
    return {size, rule, values.contains("swap2")};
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
void take_leave(Controller& controller, bool saves) {
    const Game& game = controller.game();
    const Size size = game.position().size();
    if (!game.moves().empty()) {
        std::cout << fmt::format(
            "To go on: pbrain-zeno play --rule {} --size {}x{} --colour {} --level {} --moves {}\n",
            protocol::rule_name(game.position().rule()), size.width, size.height,
            controller.seating().person == Side::black ? "black" : "white",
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

void play(const Values& values) {
    Game game = first_game(values);
    Style style = playing_style(values);
    if (style.book) {
        protocol::require_fit(*style.book, protocol::path_from_utf8(*text_option(values, "book")),
                              game.position());
    }
    const Seating seating{parse_mode(*text_option(values, "mode")),
                          parse_colour(*text_option(values, "colour")), values.contains("hints")};
    const Pace pace{
        std::chrono::milliseconds{*integer_option(values, "time-ms", 0, longest_move_ms)},
        values.contains("seed")};
    const std::atomic<bool>& interrupted = catch_interrupts_and_hangups();
    Controller controller{std::move(game), seating, engine_settings(values), std::move(style),
                          pace};
    const bool had_terminal = protocol::is_interactive();
    try {
        play_in_terminal(controller, values.contains("plain"), interrupted);
    } catch (const std::exception&) {
        take_leave(controller, true);
        throw;
    }
    take_leave(controller, interrupted || had_terminal != protocol::is_interactive());
}

}  // namespace

Command play_command() {
    return {"play", "Play a game in the terminal, with hints and levels", declare_play, play};
}

}  // namespace zeno::brain
