#include "brain/play/game_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "protocol/text/board_drawing.hpp"

namespace zeno::brain {
namespace {

std::string result_text(const GameHistory& game) {
    if (!game.winner()) {
        return "The board is full: a draw.";
    }
    const std::string_view winner = protocol::side_name(*game.winner());
    if (game.resigned()) {
        return fmt::format("{} wins: {} resigned.", winner, protocol::side_name(*game.resigned()));
    }
    return game.ending() == Ending::foul
               ? "White wins: Black played a forbidden move."
               : fmt::format("{} wins with {}.", winner, game.names(game.five()));
}

std::string zone_text(Zone zone) {
    if (zone.nearest > 0) {
        return fmt::format(" outside the central {0}x{0}", 2 * zone.nearest - 1);
    }
    if (zone.farthest == 0) {
        return " in the centre";
    }
    return zone == Zone{} ? "" : fmt::format(" in the central {0}x{0}", 2 * zone.farthest + 1);
}

std::string choices_text(const Opening& opening) {
    if (opening.step().alternative == 0) {
        return opening.count() > 0
                   ? fmt::format("take black or white; Black is to offer {}", opening.count())
                   : "take black or white";
    }
    const OpeningStep& other = opening.rule().steps.at(opening.step().alternative);
    return other.offers > 0 ? fmt::format("take black, take white, or offer {} moves", other.offers)
                            : "take black, take white, or add two stones";
}

std::string opening_task_text(const Opening& opening) {
    switch (opening.task()) {
        case Opening::Task::place:
            return fmt::format("place stone {} ({}){}", opening.stones().size() + 1,
                               protocol::side_name(opening.position().side_to_move()),
                               zone_text(opening.zone()));
        case Opening::Task::declare:
            return fmt::format("name the number of fifth moves, 1 to {}",
                               opening.step().declares_up_to);
        case Opening::Task::swap:
            return choices_text(opening);
        case Opening::Task::offer:
            return fmt::format("offer fifth move {} of {}", opening.offers().size() + 1,
                               opening.count());
        default:
            return "keep one of the fifth moves, marked +";
    }
}

}  // namespace

std::string opening_action_text(const Opening& before, const Opening& after,
                                protocol::Notation notation) {
    const auto names = [&](const std::vector<Point>& points, std::size_t known) {
        return protocol::move_names(std::span{points}.subspan(known), " ", notation);
    };
    const std::string stones = names(after.stones(), before.stones().size());
    if (before.task() == Opening::Task::offer) {
        return "offers " + names(after.offers(), before.offers().size());
    }
    if (before.task() == Opening::Task::pick) {
        return "keeps " + stones;
    }
    if (before.task() != Opening::Task::swap) {
        const std::string asked =
            after.count() == before.count() || before.step().declares_up_to == 0
                ? ""
                : fmt::format("asks for {} fifth move{}", after.count(),
                              after.count() > 1 ? "s" : "");
        return stones.empty() ? asked : "places " + stones + (asked.empty() ? "" : " and " + asked);
    }
    if (before.step().alternative != 0 && after.step_index() >= before.step().alternative) {
        return after.task() == Opening::Task::offer
                   ? fmt::format("will offer {} fifth moves", after.count())
                   : "adds " + (stones.empty() ? "two stones" : stones);
    }
    const bool swaps = before.openers_colour() != after.openers_colour();
    return fmt::format("takes {}",
                       protocol::side_name(swaps ? opponent(before.actor()) : before.actor()));
}

std::string task_text(const GameHistory& game) {
    if (game.is_over()) {
        return result_text(game);
    }
    if (const Opening* opening = game.opening()) {
        return fmt::format("{}: {}.", opening->rule().title, opening_task_text(*opening));
    }
    return fmt::format("Move {}: {} to play.", game.moves().size() + 1,
                       protocol::side_name(game.position().side_to_move()));
}

std::string move_list_text(const GameHistory& game, std::size_t most_rows) {
    const std::span<const Point> line = game.line();
    const std::size_t rows = (line.size() + 1) / 2;
    const std::size_t end =
        std::min(rows, std::max(game.moves().size() / 2 + (most_rows + 1) / 2, most_rows));
    std::string text;
    for (std::size_t i = 2 * (end - std::min(end, most_rows)); i < std::min(2 * end, line.size());
         ++i) {
        const std::string move = game.name(line[i]) + (i + 1 == game.moves().size() ? " <" : "");
        const bool ends_row = i % 2 == 1 || i + 1 == line.size();
        text += ends_row ? fmt::format("{:>3}. {}\n", i + 1, move)
                         : fmt::format("{:>3}. {:<7}", i + 1, move);
    }
    return text;
}

}  // namespace zeno::brain
