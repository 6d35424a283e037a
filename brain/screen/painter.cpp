#include "brain/screen/painter.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "brain/play/game_text.hpp"
#include "brain/play/typed_commands.hpp"
#include "protocol/files/text_file.hpp"
#include "protocol/text/notation.hpp"
#include "protocol/text/report_text.hpp"

namespace zeno::brain {
namespace {

constexpr int point_width = 3;
/// Below the heading and the columns' names, and right of the rows' numbers.
constexpr Point board_corner{3, 2};
/// The turn, the status and the message.
constexpr int rows_below_board = 3;
constexpr int fewest_points_shown = 3;

constexpr std::string_view key_summary = R"(u undo  r redo  g go to
h hints  m move now
? help  q quit
)";

constexpr std::string_view key_help =
    R"(Click a point, or move with the arrows and press Enter or Space.
u undo   r redo   g go to move   h hints   # numbers   m move now   x resign
+ - or 1 to 7 level   Tab next mode   n new game   s save   o open   q quit
In an opening: b, w take black, white   a add or offer   1 to 9 name the number
: type a command

(X) last move   *X* winning five   ! forbidden   + offered   >63 best move
A hint's number is its chance to win, in percent. W wins by force, L loses.

)";

Pen pen_for(const PointView& view) {
    constexpr std::array grade_inks{Ink::board, Ink::best, Ink::good, Ink::fair, Ink::poor};
    if (view.stone != Stone::none) {
        return {view.stone == Stone::black ? Ink::black : Ink::white, view.stone == Stone::white};
    }
    if (view.symbol == '!' || view.symbol == '+') {
        return {Ink::alarm, true};
    }
    return {grade_inks.at(static_cast<std::size_t>(view.grade)), view.grade == Grade::best};
}

/// Without colour a full circle is light on a dark terminal, so there the letters stay.
std::string round_symbol(const PointView& view) {
    if (view.stone != Stone::none) {
        return view.stone == Stone::black ? "●" : "○";
    }
    return view.symbol == '.' ? "·" : std::string{view.symbol};
}

std::string hint_list(const Report& report, const GameHistory& game) {
    constexpr std::size_t most_listed = 5;
    std::string lines;
    for (std::size_t i = 0; i < std::min(report.moves.size(), most_listed); ++i) {
        const MoveReport& move = report.moves[i];
        lines += fmt::format("{:<4}{:>8}{:>12}\n", game.name(move.move),
                             protocol::chance_text(move.rating),
                             protocol::rating_text(move.rating, move.outcome, move.plies));
    }
    return fmt::format("{:<4}{:>8}{:>12}\n{}\n", "Move", "Chance", "Rating", lines);
}

/// The keys, the hints, and as much of the move list as there are rows for.
std::string panel_text(const GameHistory& game, const std::optional<Report>& hints, int rows) {
    const std::string text =
        fmt::format("{}\n{}", key_summary, hints ? hint_list(*hints, game) : "");
    const auto left = std::max<std::ptrdiff_t>(rows - std::ranges::count(text, '\n'), 0);
    return text + move_list_text(game, static_cast<std::size_t>(left));
}

}  // namespace

void Painter::paint_game(const Controller& controller, Point cursor, std::string_view message) {
    const GameHistory& game = controller.game();
    scroll_to(cursor, game.position().size());
    TerminalScreen::begin_frame();
    if (shown_.area() == 0) {
        paint_lines({}, "Too small:\nenlarge the\nwindow, or\nq to quit.\n", Size::max_side);
        return TerminalScreen::end_frame();
    }
    const std::optional<Report> report = controller.computer().report();
    const std::optional<Report> hints = controller.players().shows_hints ? report : std::nullopt;
    screen_.write({}, heading_text(controller), {.is_bold = true});
    paint_board(game, board_view(game, hints, controller.players().shows_numbers), cursor);

    constexpr int panel_height = 17;
    const int below = std::clamp(TerminalScreen::size().height - rows_below_board, 0,
                                 board_corner.y + std::max(shown_.height + 1, panel_height));
    paint_lines({board_corner.x + (shown_.width + 1) * point_width, board_corner.y},
                panel_text(game, hints, below - board_corner.y), below);
    const bool is_scrolled = shown_ != game.position().size();
    screen_.write({0, below},
                  fmt::format("{}  [{}]{}", turn_text(controller), game.name(cursor),
                              is_scrolled ? "  The arrows scroll the board." : ""),
                  {.is_bold = true});
    if (report) {
        screen_.write({0, below + 1},
                      status_text(*report, game.position().side_to_move(), game.notation()));
    }
    // The end of a long message is what matters: the cause, or what is being typed.
    const auto width = static_cast<std::size_t>(TerminalScreen::size().width - 1);
    screen_.write(
        {0, below + 2},
        protocol::printable(message.substr(message.size() - std::min(message.size(), width))));
    TerminalScreen::end_frame();
}

void Painter::paint_help() const {
    TerminalScreen::begin_frame();
    paint_lines({}, fmt::format("{}{}\nPress any key.\n", key_help, typed_commands_help),
                TerminalScreen::size().height);
    TerminalScreen::end_frame();
}

std::optional<Point> Painter::point_at(Point place) const {
    const Point offset{(place.x - board_corner.x) / point_width, place.y - board_corner.y};
    if (place.x < board_corner.x || !shown_.contains(offset)) {
        return std::nullopt;
    }
    return Point{first_shown_.x + offset.x, first_shown_.y + offset.y};
}

void Painter::scroll_to(Point cursor, Size board) {
    const Size window = TerminalScreen::size();
    shown_ = {std::min(board.width, (window.width - board_corner.x) / point_width),
              std::min(board.height, window.height - board_corner.y - rows_below_board)};
    if (std::min(shown_.width, shown_.height) < fewest_points_shown) {
        shown_ = {0, 0};
        return;
    }
    const auto first_of = [](int first, int wanted, int count, int all) {
        return std::clamp(std::clamp(first, wanted - count + 1, wanted), 0, all - count);
    };
    first_shown_ = {first_of(first_shown_.x, cursor.x, shown_.width, board.width),
                    first_of(first_shown_.y, cursor.y, shown_.height, board.height)};
}

void Painter::paint_board(const GameHistory& game, const std::vector<PointView>& views,
                          Point cursor) const {
    for (int index = 0; index < shown_.area(); ++index) {
        const Point offset = shown_.point_at(index);
        const Point point{first_shown_.x + offset.x, first_shown_.y + offset.y};
        const Point at{board_corner.x + offset.x * point_width, board_corner.y + offset.y};
        if (offset.x == 0) {
            screen_.write({0, at.y}, fmt::format("{:>2}", game.notation().row_of(point.y)));
        }
        if (offset.y == 0) {
            screen_.write({at.x, at.y - 1}, fmt::format("{:>2}", protocol::column_name(point.x)));
        }
        PointView view = views[game.position().size().index_of(point)];
        Pen pen = pen_for(view);
        if (point == cursor && view.left == ' ') {
            view.left = '[';
            view.right = view.right == ' ' ? ']' : view.right;
        }
        if (view.is_numbered) {
            pen.is_reversed = point == cursor;
            screen_.write(at, view.text(), pen);
            continue;
        }
        // A reversed stone would take the other colour.
        Pen frame = view.stone == Stone::none ? pen : Pen{Ink::alarm, true};
        frame.is_reversed = point == cursor;
        pen.is_reversed = point == cursor && view.stone == Stone::none;
        screen_.write(at, view.text(), frame);
        screen_.write({at.x + 1, at.y},
                      screen_.has_colour() && screen_.has_unicode() ? round_symbol(view)
                                                                    : std::string{view.symbol},
                      pen);
    }
}

void Painter::paint_lines(Point at, std::string_view lines, int end_row) const {
    for (; !lines.empty() && at.y < end_row; ++at.y) {
        const std::size_t end = lines.find('\n');
        screen_.write(at, lines.substr(0, end));
        lines.remove_prefix(std::min(end, lines.size() - 1) + 1);
    }
}

}  // namespace zeno::brain
