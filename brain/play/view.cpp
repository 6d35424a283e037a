#include "brain/play/view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "brain/play/game_text.hpp"
#include "core/game/referee.hpp"
#include "core/position/twins.hpp"
#include "protocol/text/board_drawing.hpp"
#include "protocol/text/notation.hpp"
#include "protocol/text/report_text.hpp"

namespace zeno::brain {
namespace {

PointView hint_view(const MoveReport& move, Grade grade) {
    constexpr int most_percent = 99;
    const std::string text =
        move.outcome == Outcome::win || move.outcome == Outcome::loss
            ? (move.outcome == Outcome::win ? "W " : "L ")
            : fmt::format("{:>2}",
                          std::min<long>(std::lround(100 * protocol::win_chance(move.rating)),
                                         most_percent));
    return {grade == Grade::best ? '>' : ' ', text[0], text[1], Stone::none, grade};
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
         std::span{report.moves}.first(std::min<std::size_t>(report.moves.size(), hinted_moves))) {
        for (const Point twin : twins_of(position, move.move)) {
            views[position.size().index_of(twin)] =
                hint_view(move, grade_of(move, report.moves.front()));
        }
    }
}

/// Offers are marked, and hints stay only where a stone may go.
void add_opening(std::vector<PointView>& views, const Opening& opening) {
    const Size size = opening.position().size();
    for (int index = 0; index < size.area(); ++index) {
        if (views[index].grade != Grade::none && !opening.allows(size.point_at(index))) {
            views[index] = {};
        }
    }
    for (const Point offer : opening.offers()) {
        PointView& view = views[size.index_of(offer)];
        (view.grade == Grade::none ? view.symbol : view.left) = '+';
    }
}

void add_numbers(std::vector<PointView>& views, const GameHistory& game) {
    for (std::size_t i = 0; i < game.moves().size(); ++i) {
        PointView& view = views[game.position().size().index_of(game.moves()[i])];
        const std::string text = fmt::format("{:>2}{}", (i + 1) % 1000, view.symbol);
        view = {text[0], text[1], text[2], view.stone, Grade::none, true};
    }
}

/// 1234, 56k or 7.8M.
std::string short_count(double count) {
    if (count >= 1e6) {
        return fmt::format("{:.1f}M", count / 1e6);
    }
    return count >= 1e4 ? fmt::format("{:.0f}k", count / 1e3) : fmt::format("{:.0f}", count);
}

}  // namespace

std::vector<PointView> board_view(const GameHistory& game, const std::optional<Report>& hints,
                                  bool shows_numbers) {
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
    if (const Opening* opening = game.opening()) {
        add_opening(views, *opening);
    }
    if (shows_numbers) {
        add_numbers(views, game);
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
        who = fmt::format("you ({}) against {} | seed {}", protocol::side_name(players.person),
                          zeno, style.seed);
    }
    const std::string_view name = game.opening_name();
    return fmt::format("{}{}{} | {}",
                       protocol::game_name(game.position().size(), game.position().rule()),
                       name.empty() ? "" : ", ", name, who);
}

std::string turn_text(const Controller& controller) {
    const GameHistory& game = controller.game();
    if (!controller.is_computers_turn()) {
        return task_text(game);
    }
    return game.opening() != nullptr
               ? fmt::format("{}: Zeno is thinking.", game.opening()->rule().title)
               : fmt::format("Move {}: Zeno is thinking.", game.moves().size() + 1);
}

std::string status_text(const Report& report, Side mover, protocol::Notation notation) {
    const auto positions = static_cast<double>(report.positions);
    const double seconds = std::max(std::chrono::duration<double>{report.elapsed}.count(), 1e-6);
    return fmt::format("{} positions | {}/s | table {:.1f}% | {} {} | line {}",
                       short_count(positions), short_count(positions / seconds),
                       protocol::percent_full(report.table), protocol::side_name(mover),
                       protocol::rating_text(report.rating, report.outcome, report.plies),
                       protocol::move_names(report.main_line, " ", notation));
}

}  // namespace zeno::brain
