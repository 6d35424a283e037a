#include "brain/play/line_mode.hpp"

#include <iostream>
#include <utility>

#include "brain/play/game_text.hpp"
#include "brain/play/line_feed.hpp"
#include "brain/play/typed_commands.hpp"
#include "brain/play/view.hpp"
#include "protocol/support/terminal.hpp"
#include "protocol/text/board_drawing.hpp"
#include "protocol/text/fields.hpp"
#include "protocol/text/report_text.hpp"

namespace zeno::brain {
namespace {

using std::chrono::milliseconds;

constexpr milliseconds computer_poll{10};
constexpr milliseconds interrupt_poll{100};
/// Printed hints do not improve afterwards, so they wait for this much of a search.
constexpr milliseconds time_for_hints{300};

class LineMode {
public:
    LineMode(Controller& controller, const std::atomic<bool>& interrupted)
        : controller_(controller), interrupted_(interrupted) {}

    void run() {
        std::cout << heading_text(controller_) << "\nType a move like h8, or help.\n";
        show_board(controller_.players().shows_hints);
        while (!interrupted_ && std::cout) {
            if (const std::optional<std::string> news = controller_.poll()) {
                std::cout << *news << '\n';
                if (const std::optional<Report>& search = controller_.last_search()) {
                    std::cout << status_text(*search,
                                             opponent(controller_.game().position().side_to_move()),
                                             controller_.game().notation())
                              << '\n';
                }
                show_board(controller_.players().shows_hints);
            }
            const std::optional<std::string> line = next_line();
            if (line ? means_quit(*line) : feed_.has_ended() && !controller_.is_computers_turn()) {
                return;
            }
            if (line) {
                answer(*line);
            }
        }
    }

private:
    /// The next line, unless it must wait for the computer's move. Blocks briefly.
    std::optional<std::string> next_line() {
        const bool is_thinking = controller_.is_computers_turn();
        if (is_thinking && !controller_.computer().is_busy(computer_poll)) {
            return std::nullopt;
        }
        std::optional<std::string> line = feed_.peek(is_thinking ? milliseconds{} : interrupt_poll);
        if (!line || (is_thinking && !skips_the_wait(*line))) {
            return std::nullopt;
        }
        feed_.pop();
        return line;
    }

    [[nodiscard]] bool skips_the_wait(std::string_view line) const {
        return is_typed_ ? !looks_like_move(line)
                         : protocol::lowered(protocol::trimmed(line)) == "now";
    }

    void answer(std::string_view line) {
        const std::string word = protocol::lowered(protocol::trimmed(line));
        if (controller_.awaits_answer()) {
            std::cout << run_typed_line(controller_, line) << '\n' << std::flush;
        } else if (word == "moves") {
            std::cout << move_list_text(controller_.game(), any_length) << std::flush;
        } else if (word == "help" || word == "?") {
            std::cout << "hint, board, moves  show the best moves, the board, or the game\n"
                      << typed_commands_help << std::flush;
        } else if (word == "hint" || word == "board") {
            show_board(word == "hint");
        } else {
            const auto state = [&] {
                return std::tuple{controller_.game().position(), task_text(controller_.game()),
                                  controller_.players().shows_hints,
                                  controller_.players().shows_numbers};
            };
            const auto before = state();
            if (const std::string message = run_typed_line(controller_, line); !message.empty()) {
                std::cout << message << '\n' << std::flush;
            }
            if (state() != before && !controller_.is_computers_turn()) {
                show_board(controller_.players().shows_hints);
            }
        }
    }

    std::optional<Report> report_for_hints() {
        const Computer& computer = controller_.computer();
        const bool were_shown = controller_.players().shows_hints;
        if (!were_shown) {
            controller_.show_hints(true);
        }
        while (computer.report().value_or(Report{}).elapsed < time_for_hints &&
               computer.is_busy(computer_poll)) {
        }
        std::optional<Report> report = computer.report();
        if (!were_shown) {
            controller_.show_hints(false);
        }
        return report;
    }

    void show_board(bool with_hints) {
        const GameHistory& game = controller_.game();
        const Size size = game.position().size();
        const std::optional<Report> hints =
            with_hints && !controller_.is_computers_turn() ? report_for_hints() : std::nullopt;
        const std::vector<PointView> views =
            board_view(game, hints, controller_.players().shows_numbers);
        std::cout << '\n'
                  << protocol::draw_grid(
                         size, [&](Point point) { return views[size.index_of(point)].text(); },
                         game.notation().rows);
        if (hints) {
            std::cout << protocol::move_table(hints->moves, game.notation());
        }
        if (const std::optional<Report> report = hints ? hints : controller_.computer().report()) {
            std::cout << status_text(*report, game.position().side_to_move(), game.notation())
                      << '\n';
        }
        if (const std::string_view name = game.opening_name();
            name != std::exchange(opening_name_, name) && !name.empty()) {
            std::cout << "The opening is " << name << ".\n";
        }
        std::cout << turn_text(controller_) << '\n' << std::flush;
    }

    Controller& controller_;
    const std::atomic<bool>& interrupted_;
    LineFeed feed_{*std::cin.rdbuf()};
    std::string_view opening_name_;
    bool is_typed_ = protocol::is_interactive();
};

}  // namespace

void play_by_lines(Controller& controller, const std::atomic<bool>& interrupted) {
    // Takes the reading thread off the lock of C's standard input, which the exit may need.
    std::ios::sync_with_stdio(false);
    LineMode{controller, interrupted}.run();
}

}  // namespace zeno::brain
