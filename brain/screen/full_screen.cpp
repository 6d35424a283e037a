#include "brain/screen/full_screen.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "brain/play/typed_commands.hpp"
#include "brain/screen/painter.hpp"
#include "protocol/files/text_file.hpp"
#include "protocol/support/terminal.hpp"
#include "protocol/text/fields.hpp"
#include "protocol/text/notation.hpp"

namespace zeno::brain {
namespace {

using std::chrono::milliseconds;

constexpr milliseconds busy_frame{50};
constexpr milliseconds idle_frame{500};
/// A weak level moves at once, which is too fast to watch.
constexpr milliseconds watch_pause{400};
constexpr std::size_t longest_typed_line = 1000;
constexpr char escape_key = '\x1b';

/// A command that ends in a space is offered on the command line, for the person to complete.
constexpr std::array<std::pair<char, std::string_view>, 15> key_commands{{
    {'u', "undo"},
    {'r', "redo"},
    {'h', "hints"},
    {'m', "now"},
    {'b', "black"},
    {'w', "white"},
    {'a', "add"},
    {'#', "numbers"},
    {'g', "goto "},
    {'x', "resign "},
    {'?', "help"},
    {'q', "quit"},
    {'n', "new "},
    {'s', "save "},
    {'o', "load "},
}};

class FullScreen {
public:
    FullScreen(const TerminalScreen& screen, Controller& controller)
        : controller_(controller),
          painter_(screen),
          cursor_{board().width / 2, board().height / 2} {}

    void run(const std::atomic<bool>& interrupted) {
        // A terminal that is gone makes every read fail at once.
        while (!interrupted && !has_quit_ && protocol::is_interactive()) {
            let_computer_move();
            paint();
            const bool is_busy =
                controller_.is_computers_turn() || controller_.computer().is_busy();
            handle(TerminalScreen::read(is_busy ? busy_frame : idle_frame));
        }
    }

private:
    [[nodiscard]] Size board() const { return controller_.game().position().size(); }

    void let_computer_move() {
        if (controller_.players().mode == Mode::watch &&
            Clock::now() < last_move_at_ + watch_pause) {
            return;
        }
        if (std::optional<std::string> news = controller_.poll()) {
            // A question stays on the screen, and several steps in a row are all told.
            if (!controller_.awaits_answer()) {
                message_ = tells_opening_ ? message_ + ' ' + *news : *news;
            }
            tells_opening_ =
                controller_.players().mode == Mode::computer && controller_.is_computers_turn();
            last_move_at_ = Clock::now();
            if (!painter_.shows(controller_.game().moves().back())) {
                cursor_ = controller_.game().moves().back();
            }
        }
    }

    void paint() {
        cursor_ = {std::clamp(cursor_.x, 0, board().width - 1),
                   std::clamp(cursor_.y, 0, board().height - 1)};
        if (shows_help_) {
            painter_.paint_help();
        } else {
            painter_.paint_game(
                controller_, cursor_,
                typed_ ? fmt::format(":{}_", protocol::printable(*typed_)) : message_);
        }
    }

    void handle(const Input& input) {
        using Kind = Input::Kind;
        if (input.kind == Kind::none || std::exchange(shows_help_, false)) {
            return;
        }
        if (controller_.awaits_answer()) {
            submit(input.kind == Kind::character &&
                           (input.character == 'y' || input.character == 'Y')
                       ? "yes"
                       : "no");
        } else if (typed_) {
            edit(input);
        } else if (input.kind == Kind::arrow) {
            cursor_ = {cursor_.x + input.point.x, cursor_.y + input.point.y};
        } else if (input.kind == Kind::click) {
            click(input.point);
        } else {
            press(input.kind == Kind::character ? protocol::lowered({&input.character, 1}).front()
                                                : '\0');
        }
    }

    void click(Point place) {
        if (const std::optional<Point> point = painter_.point_at(place)) {
            cursor_ = *point;
            submit(controller_.game().name(cursor_));
        } else {
            message_ = "Click a point of the board to place a stone.";
        }
    }

    void press(char key) {
        const auto* bound =
            std::ranges::find(key_commands, key, [](auto row) { return row.first; });
        if (bound != key_commands.end() && !bound->second.ends_with(' ')) {
            submit(bound->second);
        } else if (bound != key_commands.end() || key == ':') {
            typed_ = key == ':' ? "" : bound->second;
        } else if (key == '\n' || key == ' ') {
            submit(controller_.game().name(cursor_));
        } else if (key == '+' || key == '-') {
            submit(fmt::format("level {}",
                               controller_.computer().style().level + (key == '+' ? 1 : -1)));
        } else if (key >= '0' && key <= '9') {
            const Opening* opening = controller_.game().opening();
            if (opening == nullptr || opening->task() != Opening::Task::declare) {
                submit(fmt::format("level {}", key));
            } else if (key == '1' && opening->step().declares_up_to > 9) {
                typed_ = "count 1";
            } else {
                submit(fmt::format("count {}", key));
            }
        } else if (key == '\t') {
            const auto next = static_cast<std::size_t>(controller_.players().mode) + 1;
            submit(fmt::format("mode {}", mode_names.at(next % mode_names.size())));
            // Tab passes through watch mode, and that must not place a stone.
            last_move_at_ = Clock::now() + watch_pause * 2;
        } else {
            message_ = "That key does nothing. Press ? for help, or : to type a move.";
        }
    }

    void edit(const Input& input) {
        std::string& line = *typed_;
        if (input.kind == Input::Kind::erase) {
            const auto start = std::find_if(line.rbegin(), line.rend(),
                                            [](char byte) { return (byte & 0xC0) != 0x80; });
            line.erase(start == line.rend() ? line.begin() : std::prev(start.base()), line.end());
        } else if (input.kind != Input::Kind::character) {
            return;
        } else if (input.character == '\n' || input.character == escape_key) {
            const std::string command = input.character == '\n' ? line : "";
            typed_.reset();
            submit(command);
        } else if (line.size() < longest_typed_line) {
            line += input.character;
        }
    }

    void submit(std::string_view command) {
        tells_opening_ = false;
        has_quit_ = means_quit(command);
        shows_help_ = protocol::lowered(protocol::trimmed(command)) == "help";
        const bool is_for_game = !has_quit_ && !shows_help_ && !protocol::trimmed(command).empty();
        message_ = is_for_game ? run_typed_line(controller_, command) : "";
    }

    Controller& controller_;
    Painter painter_;
    Point cursor_;
    std::string message_ = "Press ? for help.";
    std::optional<std::string> typed_;  ///< The command line, while it is open.
    Clock::time_point last_move_at_;
    bool tells_opening_ = false;
    bool shows_help_ = false;
    bool has_quit_ = false;
};

}  // namespace

bool play_full_screen(Controller& controller, bool wants_colour,
                      const std::atomic<bool>& interrupted) {
    const std::unique_ptr<TerminalScreen> screen = TerminalScreen::open(wants_colour);
    if (screen) {
        FullScreen{*screen, controller}.run(interrupted);
    }
    return screen != nullptr;
}

}  // namespace zeno::brain
