#include "brain/play/view.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/game/referee.hpp"
#include "core/position/twins.hpp"
#include "protocol/text/board_drawing.hpp"
#include "protocol/text/notation.hpp"
#include "protocol/text/report_text.hpp"

namespace zeno::brain {
namespace {

/// The ratings of the moves after these rest on too little effort to be worth showing.
constexpr std::size_t most_hints = 12;

char hint_symbol(const MoveReport& move) {
    if (move.outcome == Outcome::win || move.outcome == Outcome::loss) {
        return move.outcome == Outcome::win ? 'W' : 'L';
    }
    return static_cast<char>('0' +
                             std::min(static_cast<int>(protocol::win_chance(move.rating) * 10), 9));
}

Grade grade_of(const MoveReport& move, const MoveReport& best) {
    constexpr double good_loss = 0.05;
    constexpr double fair_loss = 0.15;
    const double loss = protocol::win_chance(best.rating) - protocol::win_chance(move.rating);
    if (move.move == best.move) {
        return Grade::best;
    }
    if (move.outcome == Outcome::loss || loss > fair_loss) {
        return Grade::poor;
    }
    return loss > good_loss ? Grade::fair : Grade::good;
}

void add_hints(std::vector<PointView>& views, const Position& position, const Report& report) {
    for (const MoveReport& move :
         std::span{report.moves}.first(std::min(report.moves.size(), most_hints))) {
        const Grade grade = grade_of(move, report.moves.front());
        for (const Point twin : twins_of(position, move.move)) {
            views[position.size().index_of(twin)] = {
                grade == Grade::best ? '<' : ' ', hint_symbol(move),
                grade == Grade::best ? '>' : ' ', Stone::none, grade};
        }
    }
}

/// 1234, 56k or 7.8M.
std::string short_count(double count) {
    if (count >= 1e6) {
        return fmt::format("{:.1f}M", count / 1e6);
    }
    return count >= 1e4 ? fmt::format("{:.0f}k", count / 1e3) : fmt::format("{:.0f}", count);
}

std::string result_text(const GameHistory& game) {
    if (!game.winner()) {
        return "The board is full: a draw.";
    }
    return game.five().empty()
               ? "White wins: Black played a forbidden move."
               : fmt::format("{} wins with {}.", protocol::side_name(*game.winner()),
                             protocol::move_names(game.five(), " "));
}

}  // namespace

std::vector<PointView> board_view(const GameHistory& game, const std::optional<Report>& hints) {
    const Position& position = game.position();
    const Size size = position.size();
    std::vector<PointView> views(size.area());
    for (int index = 0; index < size.area(); ++index) {
        views[index].stone = position.at(size.point_at(index));
        views[index].symbol = protocol::stone_symbol(views[index].stone);
    }
    if (hints) {
        add_hints(views, position, *hints);
    }
    if (!game.is_over() && position.side_to_move() == Side::black) {
        for (const Point point : forbidden_points(position)) {
            views[size.index_of(point)] = {.symbol = '!'};
        }
    }
    for (const Point point : game.five()) {
        views[size.index_of(point)].left = views[size.index_of(point)].right = '*';
    }
    if (!game.moves().empty()) {
        PointView& last = views[size.index_of(game.moves().back())];
        last.left = '(';
        last.right = game.five().empty() ? ')' : '*';
    }
    return views;
}

std::string heading_text(const Controller& controller) {
    const GameHistory& game = controller.game();
    const Players& players = controller.players();
    const Style& style = controller.computer().style();
    const std::string zeno = fmt::format("Zeno level {}", style.level);
    std::string who = players.mode == Mode::people ? "two people" : "analysis";
    if (players.mode == Mode::watch) {
        who = fmt::format("{} against itself | seed {}", zeno, style.seed);
    } else if (players.mode == Mode::computer) {
        who = fmt::format(
            "you ({}) against {} | seed {}",
            game.stage() == Stage::playing ? protocol::side_name(players.person) : "Swap2", zeno,
            style.seed);
    }
    return protocol::game_name(game.position().size(), game.position().rule()) + " | " + who;
}

std::string turn_text(const Controller& controller) {
    const GameHistory& game = controller.game();
    const std::string_view mover = protocol::side_name(game.position().side_to_move());
    const std::size_t number = game.moves().size() + 1;
    if (game.is_over()) {
        return result_text(game);
    }
    if (controller.is_computers_turn()) {
        return fmt::format("Move {}: Zeno is thinking.", number);
    }
    if (game.awaits_choice()) {
        return game.stage() == Stage::first_choice
                   ? "Swap2: take black, take white, or add two stones."
                   : "Swap2: take black or white.";
    }
    if (game.stage() != Stage::playing) {
        return fmt::format("Swap2: place stone {} ({}); your opponent will choose.", number, mover);
    }
    return fmt::format("Move {}: {} to play.", number, mover);
}

std::string status_text(const Report& report, Side mover) {
    const auto positions = static_cast<double>(report.positions);
    const double seconds = std::max(std::chrono::duration<double>{report.elapsed}.count(), 1e-6);
    return fmt::format("{} positions | {}/s | table {:.1f}% | {} {} | line {}",
                       short_count(positions), short_count(positions / seconds),
                       protocol::percent_full(report.table), protocol::side_name(mover),
                       protocol::rating_text(report.rating, report.outcome, report.plies),
                       protocol::move_names(report.main_line, " "));
}

}  // namespace zeno::brain
