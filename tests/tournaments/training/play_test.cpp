#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "core/player/random.hpp"
#include "protocol/text/notation.hpp"
#include "tournaments/statistics/pair_scores.hpp"
#include "tournaments/support/workers.hpp"
#include "tournaments/training/play/game.hpp"
#include "tournaments/training/play/spsa.hpp"
#include "tournaments/training/play/starts.hpp"

namespace zeno::tournaments {
namespace {

struct TwoContestants {
    static Contestant contestant() {
        Settings settings;
        settings.memory_bytes = 4 << 20;
        return {Engine(settings), {100, std::nullopt}, {}};
    }
    static SelfPlayGame start(std::string_view moves, Size size = {}) {
        SelfPlayGame game;
        game.size = size;
        game.opening = protocol::parse_moves(moves);
        return game;
    }
    Contestant first = contestant();
    Contestant second = contestant();
    std::atomic<bool> stop = false;
};

TEST_CASE_FIXTURE(TwoContestants, "a game ends with the winner's proof") {
    const auto open_three = play_out(start("h8 a1 i8 a15 j8 o1"), first, second, stop).value();
    CHECK(open_three.winner == Side::black);
    CHECK(open_three.searches.size() == 1);

    const auto open_four =
        play_out(start("a1 h8 a15 i8 o1 j8 o15 k8"), first, second, stop).value();
    CHECK(open_four.winner == Side::white);
    CHECK(open_four.searches.size() == 2);
}

TEST_CASE_FIXTURE(TwoContestants, "a dead draw ends before the board is full") {
    const auto game = play_out(start("c3 b2", {5, 5}), first, first, stop).value();
    CHECK_FALSE(game.winner.has_value());
    CHECK(game.searches.size() < 20);
}

TEST_CASE_FIXTURE(TwoContestants, "a won opening gives each of a pair one game") {
    CHECK(play_both_colours(start("h8 a1 i8 a15 j8 o1"), first, second, stop) == 2);
    CHECK(first.spent.moves == 1);
    CHECK(second.spent.moves == 1);
}

TEST_CASE_FIXTURE(TwoContestants, "a side whose clock runs out loses") {
    second.clock.left_in_game = std::chrono::milliseconds{0};
    CHECK(play_both_colours(start("h8 i9"), first, second, stop) == 4);
    CHECK(first.spent.time_losses == 0);
    CHECK(second.spent.time_losses > 0);
}

TEST_CASE_FIXTURE(TwoContestants, "a game that is stopped has no result") {
    stop = true;
    CHECK_FALSE(play_both_colours(start("h8 i9"), first, second, stop).has_value());
}

TEST_CASE_FIXTURE(TwoContestants, "leagues and openings are taken in turn") {
    const Starts starts{parse_leagues("renju:15, Caro:20x15"),
                        {protocol::parse_moves("h8"), {}, protocol::parse_moves("a1")},
                        {}};
    const SelfPlayGame game = starts.game(3, first.engine);
    CHECK(game.rule == Rule::caro);
    CHECK(game.size == Size{20, 15});
    CHECK(game.opening == protocol::parse_moves("h8"));
    for (const char* text : {"", "renju", "renju:15,", "renju:15:15", "chess:8", "renju:99"}) {
        CHECK_THROWS_AS((void)parse_leagues(text), std::invalid_argument);
    }
}

TEST_CASE("SPSA finds the peak of a noisy hill, and keeps to the bounds") {
    constexpr int peak = 300;
    for (const int max : {1000, 200}) {
        Tunable tunable = tunables().front();
        tunable.min = 0;
        tunable.max = max;
        tunable.step = 40;
        const auto strength = [&](const Tuning& tuning) {
            REQUIRE(tuning.*tunable.value <= max);
            return -10 * std::pow((tuning.*tunable.value - peak) / 40.0, 2);
        };
        Spsa spsa({}, {{tunable, 100}});
        Random luck{1};
        constexpr int pairs = 2000;
        for (int pair = 0; pair < pairs; ++pair) {
            const Spsa::Trial trial = spsa.trial(1, pair);
            const double chance = score_of_elo(strength(trial.plus) - strength(trial.minus));
            const int wins =
                (luck.fraction() < chance ? 1 : 0) + (luck.fraction() < chance ? 1 : 0);
            spsa.learn(trial, 2 * wins, 0.04 * spsa_cooling(1.0 * pair / pairs));
        }
        CHECK(std::abs(spsa.constants().front().value - std::min(peak, max)) < 25);
    }
}

TEST_SUITE("threads") {
    TEST_CASE("each number is dealt out once") {
        std::vector<int> calls(1000);
        deal_out(10, 1000, 3, [&] { return [&](std::uint32_t n) { return ++calls[n] > 0; }; });
        CHECK(std::count(calls.begin(), calls.begin() + 10, 0) == 10);
        CHECK(std::count(calls.begin() + 10, calls.end(), 1) == 990);
    }

    TEST_CASE("a worker's error reaches the caller") {
        const auto fail = [](std::uint32_t) -> bool { throw std::runtime_error("disk full"); };
        CHECK_THROWS_WITH(deal_out(0, 1000, 3, [&] { return fail; }), "disk full");
    }
}

}  // namespace
}  // namespace zeno::tournaments
