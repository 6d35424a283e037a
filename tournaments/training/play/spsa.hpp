#pragma once

#include <cstdint>
#include <vector>

#include "core/search/tuning.hpp"

namespace zeno::tournaments {

/// Tunes by simultaneous perturbation: every constant is moved a step up or down at random, that
/// version plays its opposite, and all constants shift a little towards the winner.
class Spsa {
public:
    struct Constant {
        Tunable tunable;
        double value = 0;
    };
    struct Trial {
        Tuning plus;
        Tuning minus;
        std::vector<int> signs;  ///< Which way each constant went in `plus`.
    };

    /// The constants that are not listed keep their values in `base`.
    Spsa(const Tuning& base, std::vector<Constant> constants);

    [[nodiscard]] Trial trial(std::uint64_t seed, std::uint64_t number) const;
    /// `half_points` are those of `plus` from a pair of games. A lead of one game shifts each
    /// constant by `rate` times its step.
    void learn(const Trial& trial, int half_points, double rate);

    [[nodiscard]] const std::vector<Constant>& constants() const { return constants_; }

private:
    Tuning base_;
    std::vector<Constant> constants_;
};

/// The share of the first rate to use when `progress`, from 0 to 1, of a run is over.
[[nodiscard]] double spsa_cooling(double progress);

}  // namespace zeno::tournaments
