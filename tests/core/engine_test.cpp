#include "core/engine.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <set>

#include "core/game/game.hpp"
#include "core/game/referee.hpp"
#include "core/search/quota.hpp"
#include "protocol/text/notation.hpp"
#include "tests/core/diagram.hpp"
#include "tests/core/random_positions.hpp"

namespace zeno::test {
namespace {

Report think_afresh(const Position& position, std::uint64_t positions,
                    const Settings& settings = small_settings()) {
    Engine engine{settings};
    return think(engine, position, positions);
}

std::string digest(const Report& report) {
    std::string text =
        protocol::move_names(report.main_line) + " " + std::to_string(report.probe_nodes);
    for (const MoveReport& move : report.moves) {
        text += " " + std::to_string(move.rating) + "/" + std::to_string(move.effort);
    }
    return text;
}

/// Plays the engine against itself to the end, checking every move.
void play_whole_game(Engine& engine, Position position) {
    while (!position.is_full()) {
        const Report report = think(engine, position, 150);
        const Point move = report.moves.at(0).move;
        REQUIRE(position.is_free(move));
        REQUIRE(report.plies <= position.size().area() - position.stone_count());
        const Verdict verdict = judge_move(position, move);
        if (verdict == Verdict::foul) {
            REQUIRE(forbidden_points(position) == free_points(position));
        }
        if (verdict != Verdict::play_on) {
            return;
        }
        position.play(move);
    }
}

}  // namespace

TEST_CASE("a search within a number of positions does not depend on the order of the stones") {
    const Report report = think_afresh(after("h8i9j7g9h10k6"), 5000);
    CHECK(report.positions <= 5000);
    CHECK(digest(report) == digest(think_afresh(after("h10k6h8g9j7i9"), 5000)));
}

TEST_CASE("a cleared engine searches like a new one, and an uncleared one builds on") {
    Engine engine{small_settings()};
    const Report first = think(engine, after("h8i9"), 4000);
    const Report second = think(engine, after("h8i9"), 4000);
    CHECK(second.table.used > first.table.used * 3 / 2);
    engine.clear();
    CHECK(engine.table().used == 0);
    CHECK(digest(think(engine, after("h8i9"), 4000)) == digest(first));
}

TEST_CASE("halving gives the three best moves about 1/2, 1/4 and 1/8 of the effort") {
    Settings settings = small_settings();
    settings.allocation = Allocation::halving;
    // A search that ends just after a change of rank is off, so the middle result counts.
    std::array<std::vector<double>, 3> shares;
    for (const char* moves :
         {"h8i9", "h8h9", "h8i7j9k11", "h8i9g10", "h8j10", "h8j9", "e5f7", "h8h10", "h8k9",
          "h8i9j10", "h8h9h10", "c4d6", "d12f11", "k3j5", "g7h9j8k6"}) {
        const Report report = think_afresh(after(moves), 10'000, settings);
        for (std::size_t rank = 0; rank < shares.size(); ++rank) {
            shares[rank].push_back(static_cast<double>(report.moves.at(rank).effort) / 10'000);
            std::ranges::sort(shares[rank]);
        }
    }
    const auto median = [&](int rank) { return shares[rank][shares[rank].size() / 2]; };
    CHECK(median(0) == doctest::Approx(0.5).scale(0).epsilon(0.15));
    CHECK(median(1) == doctest::Approx(0.25).scale(0).epsilon(0.15));
    CHECK(median(2) == doctest::Approx(0.125).scale(0).epsilon(0.15));
}

TEST_CASE("symmetric moves are listed once") {
    const Position position = after("d4", Rule::freestyle, {7, 7});
    const Report report = think_afresh(position, 20'000);
    std::set<std::uint64_t> keys;
    Engine engine{small_settings()};
    for (const MoveReport& move : report.moves) {
        Position next = position;
        next.play(move.move);
        engine.set_position(next);
        keys.insert(engine.key());
    }
    CHECK(keys.size() == report.moves.size());
    CHECK(keys.size() > 3);
}

TEST_CASE("with no time or no positions it takes a five and blocks a four or an open three") {
    for (const char* row : {". * X X X X O . O O O O .", "O * X X X X O . . . . . .",
                            "X O O O O * . . . . . . .", ". . * O O O * . . . . . ."}) {
        const Diagram diagram{Rule::freestyle, Side::black, row};
        Engine engine{small_settings()};
        CHECK(std::ranges::count(diagram.marked,
                                 think(engine, diagram.position, 0).moves.at(0).move) == 1);
        Limits limits;
        limits.time = TimeBudget{};
        CHECK(std::ranges::count(diagram.marked, engine.think(limits).moves.at(0).move) == 1);
    }
}

TEST_CASE("an only move gets a short search, unless a full rating is wanted") {
    Engine engine{small_settings()};
    const Position position = after("a1b1a2d9a3k4a4");
    CHECK(think(engine, position, 30'000).positions < 3000);
    Limits limits;
    limits.positions = 5000;
    limits.hurry_only_move = false;
    CHECK(engine.think(limits).positions == 5000);
}

TEST_CASE("an only move that wins is reported as a win") {
    const Position position = after("b6b7b8b9b10d9d6d10d7e6f6e8f7e10f9f10", Rule::renju);
    CHECK(think_afresh(position, 30'000).outcome == Outcome::win);
}

TEST_CASE("a loss that was proved is not taken back while the game goes on") {
    Engine engine{small_settings()};
    Position position = after("m12g7l8i10l9i9j10j9l10l7k8i8i7i11");
    const Side winner = position.side_to_move();
    Limits limits;
    limits.positions = 30'000;
    // The first move is an only one, which a game searches too briefly to be sure of a proof.
    limits.hurry_only_move = false;
    engine.set_position(position);
    REQUIRE(engine.think(limits).outcome == Outcome::win);
    limits.hurry_only_move = true;
    limits.fights_on = true;
    for (Verdict verdict = Verdict::play_on; verdict == Verdict::play_on;) {
        engine.set_position(position);
        const Report report = engine.think(limits);
        REQUIRE(report.outcome ==
                (position.side_to_move() == winner ? Outcome::win : Outcome::loss));
        CHECK(report.positions <= limits.positions);
        verdict = judge_move(position, report.moves.at(0).move);
        position.play(report.moves.at(0).move);
    }
}

TEST_CASE("a five after renju's draw is raced for: by the shortest win and the longest defence") {
    std::mt19937 random{200};
    std::set<Outcome> races;
    for (int trial = 0; trial < 300; ++trial) {
        Position position{{8, 8}, Rule::renju};
        const int draw = stones_for_a_draw(position.size(), position.rule());
        play_at_random(position, draw - 2, random);
        const auto search = [&](bool Limits::*wish) {
            Engine engine{small_settings()};
            engine.set_position(position);
            Limits limits;
            limits.positions = 300;
            limits.*wish = true;
            return engine.think(limits);
        };
        const Report played = search(&Limits::fights_on);
        if (position.stone_count() + played.plies > draw) {
            races.insert(played.outcome);
            CHECK(digest(played) == digest(search(&Limits::shortens_wins)));
        }
    }
    CHECK(races.contains(Outcome::win));
    CHECK(races.contains(Outcome::loss));
}

TEST_CASE("quiet probes prove a won position sooner, and leave a worse one alone") {
    const auto search = [](std::string_view moves, std::uint64_t positions, bool probes_quietly) {
        Engine engine{small_settings()};
        engine.set_position(after(moves));
        Limits limits;
        limits.positions = positions;
        limits.probes_quietly = probes_quietly;
        return engine.think(limits);
    };
    // Several, since the builder alone may be lucky in one.
    std::uint64_t with_probes = 0;
    std::uint64_t without = 0;
    for (const char* moves : {"h8a1i9a15", "h8a1i8a15", "h8a1j9a15", "h8a1j8a15", "h8a1j10a15"}) {
        const Report won = search(moves, 50'000, true);
        REQUIRE(won.outcome == Outcome::win);
        with_probes += won.positions;
        without += search(moves, 50'000, false).positions;
    }
    CHECK(with_probes < without);
    CHECK(digest(search("h8", 3000, true)) == digest(search("h8", 3000, false)));
}

TEST_CASE("the first stone is at or next to the centre, however long the search") {
    for (const std::uint64_t positions : {1, 300, 20'000}) {
        const Point move = think_afresh({{20, 20}, Rule::freestyle}, positions).moves.at(0).move;
        CHECK(std::min(move.x, move.y) >= 9);
        CHECK(std::max(move.x, move.y) <= 10);
    }
}

TEST_CASE("a barred move is not played, and leaves no trace in the table") {
    const Position position = after("a1b1a2d9a3k4a4");
    Engine engine{small_settings()};
    engine.set_position(position);
    Limits limits;
    limits.positions = 3000;
    limits.barred_moves = protocol::parse_moves("a5");
    const Report report = engine.think(limits);
    CHECK(protocol::move_name(report.moves.at(0).move) != "a5");
    CHECK(report.outcome == Outcome::loss);
    CHECK(think(engine, position, 100).outcome == Outcome::open);
}

TEST_CASE("a board with no room for a five is a proved draw") {
    const Diagram diagram{Rule::freestyle, Side::black, R"(
        X O . . .
        . . X O .
        O . . . X
        . X O . .
        O . . X O
    )"};
    CHECK(think_afresh(diagram.position, 2000).outcome == Outcome::draw);
}

TEST_CASE("a search goes on when the table is full") {
    Settings settings;
    settings.memory_bytes = 1 << 18;
    const Report report = think_afresh(after("h8i9"), 100'000, settings);
    CHECK(report.positions == 100'000);
    CHECK(report.table.used == report.table.capacity);
    CHECK(report.main_line.size() > 4);
}

TEST_CASE("whole games are legal under every rule, even with a tiny table") {
    std::mt19937 random{7};
    Settings settings;
    settings.memory_bytes = 0;
    Engine engine{settings};
    for (const Rule rule : all_rules) {
        for (const Size size : {Size{5, 5}, Size{7, 7}, Size{6, 11}, Size{15, 15}}) {
            Position position{size, rule};
            play_at_random(position, 4, random);
            play_whole_game(engine, position);
        }
    }
}

TEST_SUITE("threads") {
    TEST_CASE("threads share the positions to build and the table") {
        Settings settings = small_settings();
        settings.threads = 3;
        settings.memory_bytes = 32 << 20;  // With less it would use fewer.
        Engine engine{settings};
        engine.set_position(after("h8i9"));
        std::atomic<bool> stop = false;
        Limits limits;
        limits.stop = &stop;
        limits.progress_interval = {};
        limits.on_progress = [&](const Report& report) { stop = report.positions > 30'000; };
        const Report report = engine.think(limits);
        CHECK(report.table.used > report.positions / 2);
        // The leader ends the search, and each helper may be in the middle of its last portion.
        const std::uint64_t built = think(engine, after("h8i9"), 9001).positions;
        CHECK(built <= 9001);
        CHECK(built >= 9001 - 2 * Quota::portion);
        play_whole_game(engine, after("e5d4", Rule::renju, {9, 9}));
    }
}

TEST_CASE("noise at the root gets moves rated that the policy ignores, each once") {
    Engine engine{small_settings()};
    engine.set_position(
        protocol::position_after({}, Rule::freestyle, protocol::parse_moves("c3d4f3e6")));
    const auto rated_moves = [&](std::optional<std::uint64_t> seed) {
        Limits limits;
        limits.positions = 300;
        limits.noise_seed = seed;
        engine.clear();
        std::set<Point> moves;
        for (const MoveReport& move : engine.think(limits).moves) {
            CHECK(moves.insert(move.move).second);
        }
        return moves;
    };
    std::set<Point> all;
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        all.merge(rated_moves(seed));
    }
    CHECK(all.size() >= rated_moves({}).size() + 10);
    CHECK(rated_moves(3) == rated_moves(3));
}

}  // namespace zeno::test
