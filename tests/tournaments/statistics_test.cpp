#include <doctest/doctest.h>

#include <cmath>

#include "core/player/random.hpp"
#include "tournaments/statistics/sprt.hpp"

namespace zeno::tournaments {
namespace {

/// Pairs of games whose mean score is that of `elo`. The opening hands `bias` to one colour.
struct SimulatedMatch {
    double elo;
    double bias;
    double draws;

    int half_points(Random& random, double advantage) const {
        const double wins = score_of_elo(elo) + advantage - draws / 2;
        const double roll = random.fraction();
        return (roll < wins ? 1 : 0) + (roll < wins + draws ? 1 : 0);
    }
    int pair(Random& random) const {
        const int first = half_points(random, bias);
        return first + half_points(random, -bias);
    }
};

double pass_rate(const Sprt& test, const SimulatedMatch& match, int runs) {
    Random random{7};
    int passed = 0;
    for (int run = 0; run < runs; ++run) {
        Pentanomial pairs;
        SprtVerdict verdict = SprtVerdict::undecided;
        while (verdict == SprtVerdict::undecided) {
            pairs.add(match.pair(random));
            verdict = test.verdict(pairs);
        }
        passed += verdict == SprtVerdict::passed ? 1 : 0;
    }
    return static_cast<double>(passed) / runs;
}

double coverage(const SimulatedMatch& match, int pair_count, int runs) {
    Random random{11};
    int covered = 0;
    for (int run = 0; run < runs; ++run) {
        Pentanomial pairs;
        for (int i = 0; i < pair_count; ++i) {
            pairs.add(match.pair(random));
        }
        const EloEstimate estimate = estimate_elo(pairs);
        covered += estimate.low <= match.elo && match.elo <= estimate.high ? 1 : 0;
    }
    return static_cast<double>(covered) / runs;
}

TEST_CASE("simulated sequential tests err as often as they are set to") {
    constexpr int runs = 1500;
    for (const Sprt& test : {Sprt{0, 40, 0.05, 0.05}, Sprt{-20, 20, 0.1, 0.2}}) {
        const double false_passes = pass_rate(test, {test.elo0, 0.25, 0.1}, runs);
        const double false_fails = 1 - pass_rate(test, {test.elo1, 0.25, 0.1}, runs);
        MESSAGE("alpha ", test.alpha, ": ", false_passes, ", beta ", test.beta, ": ", false_fails);
        CHECK(std::abs(false_passes / test.alpha - 1) < 0.35);
        CHECK(std::abs(false_fails / test.beta - 1) < 0.35);
    }
}

TEST_CASE("simulated intervals cover the true Elo 95% of the time") {
    for (const SimulatedMatch& match : {SimulatedMatch{0, 0, 0}, SimulatedMatch{60, 0.3, 0.05},
                                        SimulatedMatch{-250, 0.05, 0.2}}) {
        const double covered = coverage(match, 100, 2000);
        MESSAGE("Elo ", match.elo, ": ", covered);
        CHECK(std::abs(covered - 0.95) < 0.015);
    }
}

TEST_CASE("two wins and eight draws are 60%, or 70 Elo") {
    const Pentanomial pairs{{0, 0, 3, 2, 0}};
    CHECK(pairs.score() == doctest::Approx(0.6));
    CHECK(estimate_elo(pairs).elo == doctest::Approx(70.44).epsilon(0.001));
}

TEST_CASE("one-sided results have a bound and level ones a width") {
    // Ten pairs won of ten: the bound is the score p with p^10 = exp(-1.92), which is 82.5%.
    CHECK(elo_text(estimate_elo({{0, 0, 0, 0, 10}})) == "above +270");
    CHECK(elo_text(estimate_elo({{10, 0, 0, 0, 0}})) == "below -270");
    CHECK(elo_text(estimate_elo({{0, 0, 10, 0, 0}})) == "+0 [-61, +61]");
    CHECK(elo_text(estimate_elo({{0, 0, 1, 0, 0}})) == "+0 [-441, +441]");
    CHECK(elo_text(estimate_elo({})) == "unknown");
}

TEST_CASE("a sequential test decides on uniform results, but not at once") {
    const Sprt test{0, 20};
    CHECK(test.verdict({}) == SprtVerdict::undecided);
    CHECK(test.verdict({{0, 0, 0, 0, 5}}) == SprtVerdict::undecided);
    CHECK(test.verdict({{0, 0, 0, 0, 60}}) == SprtVerdict::passed);
    CHECK(test.verdict({{0, 0, 60, 0, 0}}) == SprtVerdict::failed);
    CHECK(test.verdict({{60, 0, 0, 0, 0}}) == SprtVerdict::failed);
}

}  // namespace
}  // namespace zeno::tournaments
