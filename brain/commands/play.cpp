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
#include "protocol/input/opening_steps.hpp"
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
        .value("opening-rule", "NAME",
               (protocol::opening_rule_names() + "; with --colour black you open").c_str())
        .flag("swap2", "short for --opening-rule swap2")
        .flag("hints", "mark the best moves on the board")
        .flag("numbers", "number the stones")
        .flag("force", "let save replace any file without asking")
        .value("time-ms", "T", "the computer's time for a move", "2000")
        .flag("plain", "lines of text instead of the full screen");
}

const OpeningRule* given_opening_rule(const Options& options) {
    const bool has_moves = options.given("load") || options.given("moves") ||
                           options.given("black") || options.given("white") ||
                           options.given("to-move");
    if (int{has_moves} + int{options.given("swap2")} + int{options.given("opening-rule")} > 1) {
        throw std::invalid_argument("give only one of a position, --opening-rule and --swap2");
    }
    const auto name = options.given("swap2") ? "swap2" : options.text_if_given("opening-rule");
    return name ? &protocol::parse_opening_rule(*name) : nullptr;
}

GameHistory first_game(const Options& options) {
    const OpeningRule* opening_rule = given_opening_rule(options);
    const protocol::GameRecord record = given_record(options);
    const protocol::Rows rows = read_options(options).rows;
    GameHistory game = game_of_record(record, Rule::freestyle, rows);
    if (options.given("load")) {
        std::cout << "The game is " << protocol::rule_note(record) << ".\n";
    }
    return opening_rule == nullptr
               ? game
               : GameHistory{record.size, record.rule.value_or(opening_rule->rule), opening_rule,
                             rows};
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

std::string position_arguments(const GameHistory& game) {
    const protocol::GameRecord record = record_of_game(game);
    const auto argument = [&](std::string_view name, std::span<const Point> points) {
        return points.empty() ? ""
                              : fmt::format(" --{} {}", name,
                                            protocol::move_names(points, "", game.notation()));
    };
    if (!record.is_set_up()) {
        std::vector<Point> moves = record.moves;
        moves.insert(moves.begin(), record.first == Side::white ? 1 : 0, protocol::pass_move);
        return argument("moves", moves);
    }
    return argument("black", record.black_stones) + argument("white", record.white_stones) +
           (record.first == Side::black ? " --to-move black" : " --to-move white") +
           argument("moves", record.moves);
}

/// The moves are always printed, so that even a game that was not saved can be taken up again.
void print_and_save(Controller& controller, bool saves) {
    const GameHistory& game = controller.game();
    const Size size = game.position().size();
    if (!game.moves().empty()) {
        std::cout << fmt::format(
            "To go on: pbrain-zeno play --rule {} --size {}x{} --colour {} --level {}{}{}\n",
            protocol::rule_name(game.position().rule()), size.width, size.height,
            controller.players().person == Side::black ? "black" : "white",
            controller.computer().style().level,
            game.notation().rows == protocol::Rows::top ? "" : " --rows bottom",
            position_arguments(game));
    }
    if (saves && controller.has_unsaved_moves()) {
        const auto name = [&](int number) {
            return fmt::format("zeno-{}.{}", number, game.starts_empty() ? "psq" : "sgf");
        };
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
                          options.given("hints"), options.given("numbers")};
    const TimeControl time_control{
        std::chrono::milliseconds{options.integer("time-ms", 0, longest_move_ms)},
        options.given("seed")};
    const std::atomic<bool>& interrupted = catch_interrupts_and_hangups();
    Controller controller{std::move(game), players, engine_settings(options), std::move(style),
                          time_control};
    const bool had_terminal = protocol::is_interactive();
    controller.set_replacing(options.given("force") ? Replacing::anything
                             : had_terminal         ? Replacing::asks
                                                    : Replacing::games_only);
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
