#include "tournaments/statistics/pair_scores.hpp"

#include <fmt/format.h>

#include <cmath>
#include <limits>
#include <numeric>

namespace zeno::tournaments {
namespace {

constexpr double endless_elo = std::numeric_limits<double>::infinity();
/// Half of the 95% point of the chi-squared distribution with one degree of freedom.
constexpr double interval_drop = 3.841459 / 2;

/// Where `holds` stops being true on the way from `inside` to `outside`. It tries neither end.
template <typename Predicate>
double boundary(double inside, double outside, Predicate holds) {
    constexpr int halvings = 32;
    for (int i = 0; i < halvings; ++i) {
        const double middle = (inside + outside) / 2;
        (holds(middle) ? inside : outside) = middle;
    }
    return (inside + outside) / 2;
}

double interval_end(const PairScores& pairs, double extreme_score) {
    if (pairs.score() == extreme_score) {
        return elo_of_score(extreme_score);
    }
    return elo_of_score(boundary(pairs.score(), extreme_score, [&](double score) {
        return pairs.log_likelihood(score) > -interval_drop;
    }));
}

}  // namespace

void PairScores::add(std::uint64_t opening, int half_points) {
    ++counts_.at(half_points);
    Sum& sum = sums_[opening];
    if (sum.pairs > 0 && --openings_by_sum_.at(sum) == 0) {
        openings_by_sum_.erase(sum);
    }
    sum.half_points += half_points;
    ++sum.pairs;
    ++openings_by_sum_[sum];
}

std::uint64_t PairScores::pairs() const {
    return std::accumulate(counts_.begin(), counts_.end(), std::uint64_t{0});
}

double PairScores::score() const {
    double sum = 0;
    for (const auto& [opening, count] : openings_by_sum_) {
        sum += opening.score() * static_cast<double>(count);
    }
    return sums_.empty() ? 0.5 : sum / static_cast<double>(openings());
}

// By Lagrange's method the likeliest distribution divides each observed share by
// 1 + tilt * (score - expected), for the tilt that makes the shares add up to 1. If the tilt ends
// at its bound, the rest goes to an outcome that has not been seen, and the formula still holds.
double PairScores::log_likelihood(double expected) const {
    const auto sum_over_openings = [&](auto term) {
        double sum = 0;
        for (const auto& [opening, count] : openings_by_sum_) {
            sum += static_cast<double>(count) * term(opening.score() - expected);
        }
        return sum;
    };
    const double tilt = boundary(-1 / (1 - expected), 1 / expected, [&](double trial) {
        return sum_over_openings([=](double gap) { return gap / (1 + trial * gap); }) > 0;
    });
    return -sum_over_openings([=](double gap) { return std::log1p(tilt * gap); });
}

double elo_of_score(double score) {
    if (score <= 0 || score >= 1) {
        return score <= 0 ? -endless_elo : endless_elo;
    }
    return 400 * std::log10(score / (1 - score));
}

double score_of_elo(double elo) {
    return 1 / (1 + std::pow(10, -elo / 400));
}

EloEstimate estimate_elo(const PairScores& pairs) {
    if (pairs.pairs() == 0) {
        return {0, -endless_elo, endless_elo};
    }
    return {elo_of_score(pairs.score()), interval_end(pairs, 0), interval_end(pairs, 1)};
}

std::string elo_text(const EloEstimate& estimate) {
    const auto whole = [](double elo) { return fmt::format("{:+}", std::lround(elo)); };
    if (std::isinf(estimate.low)) {
        return std::isinf(estimate.high) ? "unknown" : "below " + whole(estimate.high);
    }
    if (std::isinf(estimate.high)) {
        return "above " + whole(estimate.low);
    }
    return fmt::format("{} [{}, {}]", whole(estimate.elo), whole(estimate.low),
                       whole(estimate.high));
}

std::string elo_text(const PairScores& pairs) {
    std::string text = elo_text(estimate_elo(pairs));
    if (pairs.openings() < pairs.pairs()) {
        text +=
            fmt::format(" from {} opening{}", pairs.openings(), pairs.openings() > 1 ? "s" : "");
    }
    return text;
}

}  // namespace zeno::tournaments
