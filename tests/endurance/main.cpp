// soak BRAIN GAMES: plays quick games over every rule and board in one pair of processes, and
// fails on a crash, an illegal move, a foul that could have been avoided, or growth in memory.

#include <fmt/format.h>

#include <array>
#include <iostream>
#include <stdexcept>

#include "core/game/referee.hpp"
#include "core/player/random.hpp"
#include "protocol/input/arguments.hpp"
#include "protocol/session/manager_board.hpp"
#include "protocol/text/fields.hpp"
#include "tournaments/system/child_process.hpp"

namespace zeno::tournaments {
namespace {

constexpr std::array soaked_rules{Rule::freestyle, Rule::standard, Rule::renju, Rule::caro_overline,
                                  Rule::caro};
/// Games on one board under one rule, with only RESTART between them.
constexpr int games_in_a_row = 4;
constexpr int side_count = Size::max_side - Size::min_side + 1;
/// Until the largest board has been played, memory has reason to grow.
constexpr int warm_up_games = games_in_a_row * side_count * 2;
constexpr std::uint64_t allowed_growth = 1 << 20;

class SoakedBrain {
public:
    explicit SoakedBrain(const Launch& launch) : process_(launch) {
        process_.write("INFO max_memory 12582912\n");
    }

    /// The next line that is no MESSAGE.
    std::string ask(const std::string& lines) {
        process_.write(lines + '\n');
        for (;;) {
            const std::size_t end = received_.find('\n');
            if (end == std::string::npos) {
                const ChildProcess::Output output = process_.read(std::chrono::minutes{5});
                if (output.out.empty()) {
                    throw std::runtime_error("no reply to " + lines + std::string{output.errors});
                }
                received_ += output.out;
                continue;
            }
            std::string line = received_.substr(0, end);
            received_.erase(0, end + 1);
            if (!line.starts_with("MESSAGE ")) {
                return line;
            }
        }
    }
    [[nodiscard]] std::uint64_t peak_memory() const { return process_.peak_memory(); }

private:
    ChildProcess process_;
    std::string received_;
};

using Pair = std::array<SoakedBrain, 2>;

/// Every square size in turn under every rule, since the two counts have no common factor. Every
/// third board is a rectangle instead.
Position empty_board_for(int row, Random& random) {
    const int width = Size::min_side + row % side_count;
    const int height = row % 3 == 2 ? random.between(Size::min_side, Size::max_side) : width;
    return {{width, height}, soaked_rules[row % soaked_rules.size()]};
}

/// Too few stones for a five or a foul.
void scatter_opening(Position& position, Random& random) {
    for (int left = random.below(7); left > 0; --left) {
        const Point point = position.size().point_at(random.below(position.size().area()));
        if (position.is_free(point)) {
            position.play(point);
        }
    }
}

std::string board_request(const Position& position) {
    std::string text = "BOARD\n";
    for (int index = 0; index < position.size().area(); ++index) {
        const Point point = position.size().point_at(index);
        if (!position.is_free(point)) {
            const bool is_own = position.at(point) == stone_of(position.side_to_move());
            text += protocol::point_text(point) + (is_own ? ",1\n" : ",2\n");
        }
    }
    return text + "DONE";
}

/// Returns the number of moves.
int play_out(Pair& brains, Position position) {
    std::string turn;
    for (int moves = 1;; ++moves) {
        const std::string request = moves <= 2 ? board_request(position) : turn;
        const Point move = protocol::parse_point(brains[moves % 2].ask(request));
        if (!position.is_free(move)) {
            throw std::runtime_error(protocol::point_text(move) + " is not free");
        }
        const Verdict verdict = judge_move(position, move);
        const int free_points = position.size().area() - position.stone_count();
        if (verdict == Verdict::foul && std::ssize(forbidden_points(position)) < free_points) {
            throw std::runtime_error(protocol::point_text(move) + " is a foul on " +
                                     board_request(position));
        }
        position.play(move);
        if (verdict != Verdict::play_on || position.is_full()) {
            return moves;
        }
        turn = "TURN " + protocol::point_text(move);
    }
}

void start_game(Pair& brains, const Position& empty, bool is_first_of_row, Random& random) {
    const Size size = empty.size();
    std::string start = "RESTART";
    if (is_first_of_row) {
        start = size.width == size.height ? fmt::format("START {}", size.width)
                                          : fmt::format("RECTSTART {},{}", size.width, size.height);
    }
    for (SoakedBrain& brain : brains) {
        const std::string settings =
            fmt::format("\nINFO rule {}\nINFO max_node {}", static_cast<int>(empty.rule()),
                        1 << random.below(7));
        if (const std::string reply = brain.ask(start + settings); reply != "OK") {
            throw std::runtime_error(fmt::format("{} was answered with {}", start, reply));
        }
    }
}

void soak(const Launch& launch, int games) {
    Pair brains{SoakedBrain{launch}, SoakedBrain{launch}};
    const auto peak = [&] { return std::max(brains[0].peak_memory(), brains[1].peak_memory()); };
    std::uint64_t warm_peak = 0;
    std::int64_t moves = 0;
    for (int game = 0; game < games; ++game) {
        const int row = game / games_in_a_row;
        Random row_random{1, static_cast<std::uint64_t>(row)};
        Random random{2, static_cast<std::uint64_t>(game)};
        Position position = empty_board_for(row, row_random);
        try {
            start_game(brains, position, game % games_in_a_row == 0, random);
            scatter_opening(position, random);
            moves += play_out(brains, position);
        } catch (const std::exception& error) {
            throw std::runtime_error(fmt::format("game {}: {}", game + 1, error.what()));
        }
        if (game + 1 == warm_up_games) {
            warm_peak = peak();
        }
    }
    std::cout << fmt::format("{} games, {} moves; peak memory {} KB after {} games, then {} KB\n",
                             games, moves, warm_peak >> 10, warm_up_games, peak() >> 10);
    if (peak() > warm_peak + allowed_growth) {
        throw std::runtime_error("memory has grown");
    }
}

}  // namespace
}  // namespace zeno::tournaments

int main(int argc, char** argv) {
    try {
        if (argc != 3) {
            throw std::invalid_argument("usage: soak BRAIN GAMES");
        }
        zeno::tournaments::soak(
            zeno::tournaments::find_program(argv[1]),
            static_cast<int>(zeno::protocol::parse_integer(
                argv[2], "GAMES", zeno::tournaments::warm_up_games, 100'000'000)));
        return 0;
    } catch (const std::exception& error) {
        std::cerr << "soak: " << error.what() << '\n';
        return 1;
    }
}
