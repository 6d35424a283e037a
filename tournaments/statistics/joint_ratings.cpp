#include "tournaments/statistics/joint_ratings.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <numbers>
#include <numeric>
#include <stdexcept>
#include <string>
#include <tuple>
#include <utility>

namespace zeno::tournaments {
namespace {

using Matrix = std::vector<std::vector<double>>;
using Relation = std::vector<std::vector<char>>;

/// Gauss-Jordan elimination in place. A positive definite matrix needs no choice of pivots.
Matrix inverted(Matrix matrix) {
    for (std::size_t pivot = 0; pivot < matrix.size(); ++pivot) {
        std::vector<double>& pivot_row = matrix[pivot];
        const double divisor = std::exchange(pivot_row[pivot], 1);
        for (double& value : pivot_row) {
            value /= divisor;
        }
        for (std::vector<double>& row : matrix) {
            if (&row != &pivot_row) {
                const double factor = std::exchange(row[pivot], 0);
                for (std::size_t column = 0; column < row.size(); ++column) {
                    row[column] -= factor * pivot_row[column];
                }
            }
        }
    }
    return matrix;
}

/// Warshall's transitive closure, in which each item also reaches itself.
Relation closure_of(Relation reaches) {
    for (std::size_t via = 0; via < reaches.size(); ++via) {
        reaches[via][via] = 1;
        for (std::vector<char>& row : reaches) {
            if (row[via] != 0) {
                std::ranges::transform(row, reaches[via], row.begin(),
                                       [](char a, char b) { return std::max(a, b); });
            }
        }
    }
    return reaches;
}

/// The Bradley-Terry model with a draw as half a win, in logits.
class RatingFit {
public:
    RatingFit(std::vector<PairResult> pairs, int engines) : engines_(engines), logits_(engines) {
        collect(std::move(pairs));
        Relation met(engines, std::vector<char>(engines));
        Relation scored = met;
        for (const auto& [players, totals] : pairings_) {
            const auto [a, b] = players;
            met[a][b] = met[b][a] = 1;
            scored[a][b] = totals.points > 0 ? 1 : 0;
            scored[b][a] = totals.points < totals.games ? 1 : 0;
        }
        linked_ = closure_of(std::move(met));
        scored_ = closure_of(std::move(scored));
        soften_perfect_scores();
        solve();
    }

    [[nodiscard]] std::vector<JointRating> ratings(std::optional<RatingAnchor> anchor) const {
        constexpr double elo_per_logit = 400 / std::numbers::ln10;
        constexpr double normal_quantile = 1.959964;
        constexpr double unbounded = std::numeric_limits<double>::infinity();
        std::vector<JointRating> ratings;
        for (int engine = 0; engine < engines_; ++engine) {
            const bool is_anchored = anchor && linked_[engine][anchor->engine] != 0;
            std::vector<double> influence = inverse_[engine];
            double elo = elo_per_logit * logits_[engine];
            if (is_anchored) {
                std::ranges::transform(influence, inverse_[anchor->engine], influence.begin(),
                                       std::minus{});
                elo = elo_per_logit * (logits_[engine] - logits_[anchor->engine]) + anchor->elo;
            }
            const double margin = normal_quantile * elo_per_logit * std::sqrt(variance(influence));
            bool has_floor = false;
            bool has_ceiling = false;
            for (const int other :
                 is_anchored ? std::vector{anchor->engine} : reference_engines(engine)) {
                has_floor |= scored_[engine][other] != 0;
                has_ceiling |= scored_[other][engine] != 0;
            }
            ratings.push_back(
                {{elo, has_floor ? elo - margin : -unbounded,
                  has_ceiling ? elo + margin : unbounded},
                 first_where([&](int other) { return linked_[engine][other] != 0; })});
        }
        return ratings;
    }

private:
    struct Totals {
        double games = 0;
        double points = 0;
        double variance = 0;  ///< Of the points.
    };
    /// All games of one pairing from one opening.
    struct Unit {
        std::uint64_t opening;
        std::pair<int, int> players;
        double games;
        double points;
        double residual;
    };

    void collect(std::vector<PairResult> pairs) {
        for (PairResult& pair : pairs) {
            if (pair.first > pair.second) {
                pair = {pair.opening, pair.second, pair.first, 4 - pair.half_points};
            }
        }
        std::ranges::sort(pairs, {}, [](const PairResult& pair) {
            return std::tuple{pair.opening, pair.first, pair.second};
        });
        for (const PairResult& pair : pairs) {
            const std::pair players{pair.first, pair.second};
            if (units_.empty() || units_.back().opening != pair.opening ||
                units_.back().players != players) {
                units_.push_back({pair.opening, players, 0, 0, 0});
            }
            units_.back().games += 2;
            units_.back().points += pair.half_points / 2.0;
        }
        for (const Unit& unit : units_) {
            Totals& totals = pairings_[unit.players];
            totals.games += unit.games;
            totals.points += unit.points;
        }
    }

    template <typename Predicate>
    [[nodiscard]] int first_where(Predicate holds) const {
        int engine = 0;
        while (!holds(engine)) {
            ++engine;
        }
        return engine;
    }

    /// Engines are in one tier if each has, through others or not, taken points from each.
    [[nodiscard]] bool share_tier(int a, int b) const {
        return scored_[a][b] != 0 && scored_[b][a] != 0;
    }

    /// Between two tiers one side has won every game, and no finite ratings fit. It gives up half
    /// a point, spread over those games.
    void soften_perfect_scores() {
        tiers_.resize(engines_);
        for (int engine = 0; engine < engines_; ++engine) {
            tiers_[engine] = first_where([&](int other) { return share_tier(engine, other); });
        }
        Matrix games(engines_, std::vector<double>(engines_));
        for (const auto& [players, totals] : pairings_) {
            games[tiers_[players.first]][tiers_[players.second]] += totals.games;
        }
        for (auto& [players, totals] : pairings_) {
            const int a = tiers_[players.first];
            const int b = tiers_[players.second];
            if (a != b) {
                const double share = totals.games / (games[a][b] + games[b][a]);
                totals.points += totals.points > 0 ? -share / 2 : share / 2;
            }
        }
    }

    /// The engines against which a rating must be bounded: the largest tier of its group, or, if
    /// no tier has two engines, all the others.
    [[nodiscard]] std::vector<int> reference_engines(int engine) const {
        std::vector<std::vector<int>> members(engines_);
        std::vector<int> others;
        for (int other = 0; other < engines_; ++other) {
            if (linked_[engine][other] != 0) {
                members[tiers_[other]].push_back(other);
                others.push_back(other);
            }
        }
        std::erase(others, engine);
        const auto largest = std::ranges::max_element(members, {}, &std::vector<int>::size);
        return largest->size() > 1 ? *largest : others;
    }

    [[nodiscard]] double expected(std::pair<int, int> players) const {
        return 1 / (1 + std::exp(logits_[players.second] - logits_[players.first]));
    }

    /// Newton's method. A one for each two linked engines holds their group's mean at zero.
    void solve() {
        constexpr int max_steps = 100;
        constexpr double longest_step = 2;
        constexpr double precision = 1e-7;
        double length = 1;
        for (int count = 0; count < max_steps && length > precision; ++count) {
            Matrix information;
            for (const std::vector<char>& row : linked_) {
                information.emplace_back(row.begin(), row.end());
            }
            std::vector<double> gradient(engines_);
            for (const auto& [players, totals] : pairings_) {
                const auto [a, b] = players;
                const double chance = expected(players);
                const double weight = totals.games * chance * (1 - chance);
                gradient[a] += totals.points - totals.games * chance;
                gradient[b] -= totals.points - totals.games * chance;
                information[a][a] += weight;
                information[b][b] += weight;
                information[a][b] -= weight;
                information[b][a] -= weight;
            }
            inverse_ = inverted(std::move(information));
            std::vector<double> step;
            for (const std::vector<double>& row : inverse_) {
                step.push_back(std::inner_product(row.begin(), row.end(), gradient.begin(), 0.0));
            }
            length = 0;
            for (const auto& [players, totals] : pairings_) {
                length = std::max(length, std::abs(step[players.first] - step[players.second]));
            }
            for (int engine = 0; engine < engines_; ++engine) {
                logits_[engine] += step[engine] * longest_step / std::max(length, longest_step);
            }
        }
        measure_residuals();
    }

    /// The fit absorbs a part of each residual, the unit's leverage. That part of its variance is
    /// taken from the model, as that of one pair played over and over, so no interval is empty.
    void measure_residuals() {
        for (Unit& unit : units_) {
            const auto [a, b] = unit.players;
            const double chance = expected(unit.players);
            const double weight = unit.games * chance * (1 - chance);
            const double leverage = weight * (inverse_[a][a] + inverse_[b][b] - 2 * inverse_[a][b]);
            unit.residual = unit.points - unit.games * chance;
            pairings_.at(unit.players).variance +=
                unit.residual * unit.residual + leverage * weight * unit.games / 2;
        }
    }

    /// The sandwich estimate for a rating that a point of each engine moves by `influence`. An
    /// opening may suit an engine against all opponents, which shows in the sum by openings. That
    /// sum is unreliable with few of them, so the sum by pairings is its floor.
    [[nodiscard]] double variance(const std::vector<double>& influence) const {
        const auto effect = [&](std::pair<int, int> players) {
            return influence[players.first] - influence[players.second];
        };
        double by_pairings = 0;
        for (const auto& [players, totals] : pairings_) {
            by_pairings += effect(players) * effect(players) * totals.variance;
        }
        double by_openings = 0;
        for (auto unit = units_.begin(); unit != units_.end();) {
            double sum = 0;
            for (const auto first = unit; unit != units_.end() && unit->opening == first->opening;
                 ++unit) {
                sum += effect(unit->players) * unit->residual;
            }
            by_openings += sum * sum;
        }
        return std::max(by_pairings, by_openings);
    }

    int engines_;
    std::vector<Unit> units_;  ///< In the order of their openings.
    std::map<std::pair<int, int>, Totals> pairings_;
    Relation linked_;
    Relation scored_;  ///< Whether one engine has taken points from another, through others or not.
    std::vector<int> tiers_;
    std::vector<double> logits_;
    Matrix inverse_;  ///< Of the information matrix.
};

}  // namespace

std::vector<JointRating> fit_ratings(std::vector<PairResult> pairs, int engines,
                                     std::optional<RatingAnchor> anchor) {
    if (engines > max_rated_engines) {
        throw std::invalid_argument("a rating list holds at most " +
                                    std::to_string(max_rated_engines) + " engines");
    }
    return RatingFit{std::move(pairs), engines}.ratings(anchor);
}

}  // namespace zeno::tournaments
