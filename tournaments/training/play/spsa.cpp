#include "tournaments/training/play/spsa.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/player/random.hpp"

namespace zeno::tournaments {
namespace {

double within_bounds(const Tunable& tunable, double value) {
    return std::clamp<double>(value, tunable.min, tunable.max);
}

}  // namespace

Spsa::Spsa(const Tuning& base, std::vector<Constant> constants)
    : base_(base), constants_(std::move(constants)) {}

Spsa::Trial Spsa::trial(std::uint64_t seed, std::uint64_t number) const {
    // The openings draw on the seed itself, and the signs must not follow them.
    Random random{~seed, number};
    Trial result{base_, base_, {}};
    for (const auto& [tunable, value] : constants_) {
        const int sign = 2 * random.below(2) - 1;
        // Rounding at random lets a small constant feel the fraction that it has gathered.
        const double centre = std::floor(value + random.fraction());
        const int shift = sign * tunable.step;
        result.plus.*tunable.value = static_cast<int>(within_bounds(tunable, centre + shift));
        result.minus.*tunable.value = static_cast<int>(within_bounds(tunable, centre - shift));
        result.signs.push_back(sign);
    }
    return result;
}

void Spsa::learn(const Trial& trial, int half_points, double rate) {
    const int lead = half_points - 2;
    for (std::size_t i = 0; i < constants_.size(); ++i) {
        auto& [tunable, value] = constants_[i];
        value = within_bounds(tunable, value + rate * lead * trial.signs.at(i) * tunable.step);
    }
}

double spsa_cooling(double progress) {
    // The customary exponent. The rate ends at a quarter of where it began.
    return std::pow(1 + 9 * progress, -0.602);
}

}  // namespace zeno::tournaments
