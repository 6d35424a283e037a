#include <fmt/format.h>

#include <array>
#include <iostream>
#include <sstream>

#include "brain/commands/command.hpp"
#include "core/game/game.hpp"
#include "core/game/referee.hpp"
#include "protocol/input/arguments.hpp"
#include "protocol/input/command_parser.hpp"
#include "protocol/session/session.hpp"
#include "protocol/text/board_drawing.hpp"
#include "protocol/text/notation.hpp"

namespace zeno::brain {
namespace {

constexpr Size demo_size{15, 15};
/// Black gets this many times White's time, since a game between equals can fill the board.
constexpr int demo_odds = 50;
constexpr int stones_between_drawings = 10;

/// A brain that is spoken to in the protocol's own lines, with all of them shown.
class ShownBrain {
public:
    ShownBrain(Side side, const Settings& settings) : side_(side), session_(settings) {}

    /// Returns the last line of the reply.
    std::string send(std::string_view line) {
        std::cout << fmt::format("{} < {}\n", protocol::side_name(side_), line);
        std::string last;
        for (const protocol::command::Any& parsed : parser_.feed(line)) {
            std::istringstream reply{session_.execute(parsed)};
            for (std::string reply_line; std::getline(reply, reply_line); last = reply_line) {
                std::cout << fmt::format("{} > {}\n", protocol::side_name(side_), reply_line)
                          << std::flush;
            }
        }
        return last;
    }

private:
    Side side_;
    protocol::CommandParser parser_;
    protocol::Session session_;
};

void declare_demo(Options& options) {
    options.value("time-ms", "T", "Black's time for a move", "200");
}

void demo(const Options& options) {
    const Settings settings = engine_settings(options);
    const std::int64_t time = options.integer("time-ms", 0, 3'600'000);
    std::cout << "Zeno plays itself through the Gomocup protocol, with White short of time.\n"
                 "< is what a brain reads, > what it writes.\n\n";
    std::array brains{ShownBrain{Side::black, settings}, ShownBrain{Side::white, settings}};
    for (ShownBrain& brain : brains) {
        brain.send(fmt::format("START {}", demo_size.width));
    }
    brains.front().send(fmt::format("INFO timeout_turn {}", time));
    brains.back().send(fmt::format("INFO timeout_turn {}", time / demo_odds));

    zeno::Game game{Position{demo_size, Rule::freestyle}};
    const Position& position = game.position();
    for (std::string request = "BEGIN"; !game.is_over();) {
        const std::string reply =
            brains.at(static_cast<std::size_t>(position.side_to_move())).send(request);
        game.play(protocol::parse_point(reply));
        request = "TURN " + reply;
        if (game.is_over() || position.stone_count() % stones_between_drawings == 0) {
            std::cout << '\n' << protocol::draw_board(position, game.moves().back()) << '\n';
        }
    }
    const std::optional<Side> side = game.winner();
    std::cout << (side ? fmt::format(
                             "{} wins at move {} with {}.\n", protocol::side_name(*side),
                             position.stone_count(),
                             protocol::move_names(winning_line(position, game.moves().back()), " "))
                       : "The board is full: a draw.\n");
}

}  // namespace

Command demo_command() {
    return {"demo", "Show a short game of Zeno against itself, played through the protocol",
            declare_demo, demo};
}

}  // namespace zeno::brain
