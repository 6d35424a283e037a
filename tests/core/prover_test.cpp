#include "core/proof/prover.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "core/proof/exact_search.hpp"
#include "core/proof/main_line.hpp"
#include "protocol/text/notation.hpp"
#include "tests/core/diagram.hpp"
#include "tests/core/random_positions.hpp"
#include "tests/core/win_checker.hpp"
#include "tests/support/shared_data.hpp"

namespace zeno::test {
namespace {

constexpr std::uint64_t ample_nodes = 200'000;

struct ProverAt {
    ProverAt(const Position& position, const Model& model)
        : board(position, model.linear), prover(board, model, table, tuning, 1 << 14) {
        table.make_room(1 << 20);
        table.start_search();
    }

    ProofResult prove(std::uint64_t nodes, std::optional<Log> most_work = {}) {
        return prover.prove_win({nodes, nodes, {}, most_work});
    }

    Board board;
    Table table{1 << 20};
    ProverTuning tuning;
    Prover prover;
};

Prospects prospects_of(const Position& position) {
    const Model model{Weights::built_in(), position.rule()};
    Board board{position, model.linear};
    FourSearch fours{board.lines()};
    return AttackGuide{board, model, 1}.prospects(fours, board.summary());
}

/// The next move of a proof, from the table or by fours.
std::optional<Point> proved_move(const Position& position, const Model& model, const Table& table) {
    Board board{position, model.linear};
    FourSearch fours{board.lines()};
    if (const std::optional<FourWin> win = find_win(board, fours, table)) {
        return position.size().point_at(win->move);
    }
    // `find_win` may have no move under a four. The checker still judges the block.
    const auto blocks = WinChecker::fives(position, opponent(position.side_to_move()));
    return blocks.empty() ? std::nullopt : std::optional{blocks.front()};
}

}  // namespace

TEST_CASE("the threat network expects a win from two open twos, and far less from one") {
    const Prospects open = prospects_of(after("h8a1i8a15j7o1j6o15"));
    CHECK(open.doubt() < doubling);
    REQUIRE(open.size > 0);
    CHECK(open.surprise(0) <= open.surprise(open.size - 1));
    CHECK(prospects_of(after("h8a1i8a15")).doubt() > open.doubt() + doubling);
}

TEST_CASE("against an open three the guide names only the threats that answer it") {
    const Diagram diagram{Rule::freestyle, Side::black, R"(
        . . . . . . . . . .
        . . . O O O . . . .
        . . . . . . . . . .
        . . . . . . . . . .
        O X X X * * . . . .
        . . . . . . . . . .
        . . . . . . . . . .
        . . . . . . . . . .
        . . . . . X X . . .
    )"};
    const Prospects prospects = prospects_of(diagram.position);
    const std::span moves{prospects.moves.data(), prospects.size};
    const Size size = diagram.position.size();
    for (const Point four : diagram.marked) {
        CHECK(std::ranges::count(moves, size.index_of(four)) == 1);
    }
    CHECK(std::ranges::count(moves, size.index_of({7, 8})) == 0);
}

TEST_CASE("the prover finds each short win by threats, whatever the guide thinks of it") {
    std::mt19937 random{21};
    for (const Rule rule : {Rule::freestyle, Rule::standard, Rule::renju, Rule::caro}) {
        // The builder's network has not learned to guide.
        const Model model{std::make_shared<const Weights>(
                              Weights::built_in()->with_threat_network(*Weights::built_in())),
                          rule};
        int wins = 0;
        for (int round = 0; round < 400 && wins < 8; ++round) {
            Position position{{9, 8}, rule};
            const auto moves = play_at_random(position, 16 + round % 8, random);
            const auto at = std::make_unique<ProverAt>(position, model);
            ExactSearch exact{at->board, 1 << 12};
            exact.set_budget(3000, {});
            if (!exact.attack(Means::fours, 7).is_win() &&
                exact.attack(Means::threats, 7).is_win()) {
                CAPTURE(protocol::move_names(moves));
                CHECK(at->prove(ample_nodes).is_proved);
                ++wins;
            }
        }
        CHECK(wins == 8);
    }
}

TEST_CASE("a loss that is proved after a quiet move holds for every legal defence") {
    std::mt19937 random{4};
    for (const Rule rule : all_rules) {
        const Model model{Weights::built_in(), rule};
        for (const Side loser : {Side::black, Side::white}) {
            CAPTURE(protocol::rule_name(rule));
            CAPTURE(loser);
            bool is_checked = false;
            for (int round = 0; round < 10000 && !is_checked; ++round) {
                Position position{{9, 8}, rule};
                play_at_random(position, 6, random);
                for (int extra = 0; extra < 5; ++extra) {
                    position.set_side_to_move(opponent(loser));
                    play_at_random(position, 1, random);
                }
                position.set_side_to_move(loser);
                const auto at = std::make_unique<ProverAt>(position, model);
                FourSearch fours{at->board.lines()};
                const auto quiet = std::make_unique<Prover>(at->board, model, at->table,
                                                            quiet_prover_tuning, 1 << 12);
                if (list_moves(at->board, fours, at->board.summary(), 0).is_complete ||
                    !quiet->prove_loss({5000, 5000, {}, 8 * doubling}).is_proved) {
                    continue;
                }
                const int plies =
                    at->table.find_stats(at->board.keys().key()).value_or(Stats{}).score.plies();
                if (plies <= 12) {
                    WinChecker checker{
                        [&](const Position& next) { return proved_move(next, model, at->table); }};
                    CHECK(checker.loses_within(position, plies));
                    is_checked = true;
                }
            }
            CHECK(is_checked);
        }
    }
}

TEST_CASE("a limit on the work ends a hopeless search early, and a later call goes on") {
    const Model model{Weights::built_in(), Rule::freestyle};
    const auto at = std::make_unique<ProverAt>(after("h8a1i8a15"), model);
    const ProofResult limited = at->prove(ample_nodes, 2 * doubling);
    CHECK_FALSE(limited.is_exhausted);
    CHECK(limited.nodes == 0);
    const ProofResult whole_search = at->prove(ample_nodes);
    CHECK(whole_search.is_exhausted);
    CHECK_FALSE(whole_search.is_proved);
}

TEST_CASE("a short search proves several of the shared late wins, though they rate badly" *
          doctest::skip(shared_data_missing())) {
    std::ifstream file{shared_data() / "late-wins.txt"};
    Engine engine{small_settings()};
    int proved = 0;
    for (std::string line; std::getline(file, line) && proved < 3;) {
        std::string rule;
        std::string moves;
        if (std::istringstream{line} >> rule >> moves && rule != "#") {
            engine.clear();
            proved += think(engine, after(moves), 20'000).outcome == Outcome::win ? 1 : 0;
        }
    }
    CHECK(proved == 3);
}

}  // namespace zeno::test
