#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/player/random.hpp"
#include "tournaments/statistics/joint_ratings.hpp"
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
        SequentialTest running{test, 0};
        while (!running.is_over()) {
            running.add(running.pairs(), match.pair(random));
        }
        passed += running.verdict() == SprtVerdict::passed ? 1 : 0;
    }
    return static_cast<double>(passed) / runs;
}

double coverage(const SimulatedMatch& match, int pair_count, int runs) {
    Random random{11};
    int covered = 0;
    for (int run = 0; run < runs; ++run) {
        PairScores pairs;
        for (int i = 0; i < pair_count; ++i) {
            pairs.add(i, match.pair(random));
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

/// The share of tests with the wrong verdict, when twelve openings come over and over. Each has a
/// score of its own, and their mean over all openings that there are is that of `elo`.
double error_rate_with_twelve_openings(const Sprt& test, double elo, bool is_noisy, int runs) {
    constexpr int openings = 12;
    const SprtVerdict wrong = elo == test.elo0 ? SprtVerdict::passed : SprtVerdict::failed;
    Random random{5};
    int errors = 0;
    for (int run = 0; run < runs; ++run) {
        std::vector<SimulatedMatch> matches;
        std::vector<int> repeated;
        for (int opening = 0; opening < openings; ++opening) {
            const double score = score_of_elo(elo) + (random.fraction() - 0.5) / 3;
            matches.push_back({elo_of_score(score), 0, 0});
            repeated.push_back(matches.back().pair(random));
        }
        SequentialTest running{test, openings};
        while (!running.is_over()) {
            const std::uint64_t opening = running.pairs() % openings;
            running.add(opening, is_noisy ? matches[opening].pair(random) : repeated[opening]);
        }
        errors += running.verdict() == wrong ? 1 : 0;
    }
    return static_cast<double>(errors) / runs;
}

TEST_CASE("simulated tests on twelve openings err no more often than they are set to") {
    // Only bounds that are far apart let so few openings decide anything.
    for (const Sprt& test : {Sprt{0, 20}, Sprt{0, 200}, Sprt{-150, 150}}) {
        for (const bool is_noisy : {false, true}) {
            const double passes = error_rate_with_twelve_openings(test, test.elo0, is_noisy, 200);
            const double fails = error_rate_with_twelve_openings(test, test.elo1, is_noisy, 200);
            MESSAGE(test.elo0, ",", test.elo1, ", noisy ", is_noisy, ": ", passes, " ", fails);
            CHECK(passes <= test.alpha);
            CHECK(fails <= test.beta);
        }
    }
}

/// Twenty engines spread over 600 Elo meet on the same openings, which favour one colour or other.
double joint_coverage(bool is_gauntlet, int rounds, std::optional<int> anchor, int runs) {
    constexpr int engines = 20;
    Random random{3};
    int covered = 0;
    for (int run = 0; run < runs; ++run) {
        std::vector<double> truth(engines);
        std::ranges::generate(truth, [&] { return 600 * random.fraction(); });
        std::vector<PairResult> pairs;
        for (int round = 0; round < rounds; ++round) {
            const double bias = random.fraction();
            for (int a = 0; a < (is_gauntlet ? 1 : engines); ++a) {
                for (int b = a + 1; b < engines; ++b) {
                    const double room = std::min(score_of_elo(truth[a] - truth[b]),
                                                 score_of_elo(truth[b] - truth[a]));
                    const SimulatedMatch match{truth[a] - truth[b], 0.8 * bias * room, room / 4};
                    pairs.push_back({static_cast<std::uint64_t>(round), a, b, match.pair(random)});
                }
            }
        }
        const double zero = anchor ? truth[*anchor] : std::reduce(truth.begin(), truth.end()) / 20;
        const std::vector<JointRating> ratings = fit_ratings(
            pairs, engines, anchor ? std::optional{RatingAnchor{*anchor, 0}} : std::nullopt);
        for (int engine = 0; engine < engines; ++engine) {
            const auto [elo, low, high] = ratings[engine].estimate;
            const double wanted = truth[engine] - zero;
            covered += engine != anchor && low <= wanted && wanted <= high ? 1 : 0;
        }
    }
    return static_cast<double>(covered) / (runs * (anchor ? engines - 1 : engines));
}

TEST_CASE("simulated rating lists cover the true ratings 95% of the time") {
    for (const double covered :
         {joint_coverage(false, 2, {}, 100), joint_coverage(false, 10, {}, 100),
          joint_coverage(true, 100, {}, 100), joint_coverage(true, 100, 0, 100)}) {
        MESSAGE(covered);
        CHECK(std::abs(covered - 0.95) <= 0.02);
    }
}

/// Each pair is from an opening of its own.
PairScores scores_of(const std::array<int, 5>& counts) {
    PairScores scores;
    for (int half_points = 0; half_points <= 4; ++half_points) {
        for (int i = 0; i < counts.at(half_points); ++i) {
            scores.add(scores.pairs(), half_points);
        }
    }
    return scores;
}

TEST_CASE("two wins and eight draws are 60%, or 70 Elo") {
    const PairScores pairs = scores_of({0, 0, 3, 2, 0});
    CHECK(pairs.score() == doctest::Approx(0.6));
    CHECK(estimate_elo(pairs).elo == doctest::Approx(70.44).epsilon(0.001));
}

TEST_CASE("one-sided results have a bound and level ones a width") {
    // Ten pairs won of ten: the bound is the score p with p^10 = exp(-1.92), which is 82.5%.
    CHECK(elo_text(scores_of({0, 0, 0, 0, 10})) == "above +270");
    CHECK(elo_text(scores_of({10, 0, 0, 0, 0})) == "below -270");
    CHECK(elo_text(scores_of({0, 0, 10, 0, 0})) == "+0 [-61, +61]");
    CHECK(elo_text(scores_of({0, 0, 1, 0, 0})) == "+0 [-441, +441]");
    CHECK(elo_text(PairScores{}) == "unknown");
}

TEST_CASE("an opening that comes again adds no evidence") {
    PairScores pairs;
    for (int i = 0; i < 100; ++i) {
        pairs.add(7, 2);
    }
    CHECK(elo_text(pairs) == "+0 [-441, +441] from 1 opening");
}

TEST_CASE("a sequential test decides on uniform results, but not at once nor by forfeits") {
    const auto verdict = [](int pairs, int half_points, int forfeits = 0) {
        SequentialTest test{{0, 20}, 0};
        for (int opening = 0; opening < pairs; ++opening) {
            test.add(opening, half_points, forfeits);
        }
        return test.verdict();
    };
    CHECK(verdict(5, 4) == SprtVerdict::undecided);
    CHECK(verdict(60, 4) == SprtVerdict::passed);
    CHECK(verdict(60, 2) == SprtVerdict::failed);
    CHECK(verdict(60, 0) == SprtVerdict::failed);
    CHECK(verdict(600, 4, 1) == SprtVerdict::undecided);
    CHECK(verdict(600, 4, 2) == SprtVerdict::undecided);
}

TEST_CASE("a gauntlet's opponents are as far apart as their scores against its engine") {
    std::vector<PairResult> pairs;
    for (std::uint64_t opening = 0; opening < 10; ++opening) {
        pairs.push_back({opening, 0, 1, 3});
        pairs.push_back({opening, 2, 0, 3});
    }
    const std::vector<JointRating> ratings = fit_ratings(pairs, 3, RatingAnchor{0, 1000});
    CHECK(ratings[0].estimate.elo == doctest::Approx(1000));
    CHECK(ratings[1].estimate.elo == doctest::Approx(1000 - elo_of_score(0.75)));
    CHECK(ratings[2].estimate.elo == doctest::Approx(1000 + elo_of_score(0.75)));
}

}  // namespace
}  // namespace zeno::tournaments
