#pragma once

#include <cstdint>

#include "tournaments/statistics/pentanomial.hpp"

namespace zeno::tournaments {

enum class SprtVerdict : std::uint8_t { undecided, passed, failed };

[[nodiscard]] constexpr const char* verdict_name(SprtVerdict verdict) {
    return std::array{"undecided", "passed", "failed"}.at(static_cast<std::size_t>(verdict));
}

/// A sequential test of "the difference is `elo1`" against "it is `elo0`", in logistic Elo. It is
/// Wald's test with the unknown spread of the pairs set to its likeliest value on each side.
struct Sprt {
    double elo0 = 0;
    double elo1 = 20;
    double alpha = 0.05;  ///< The chance of passing at `elo0`.
    double beta = 0.05;   ///< The chance of failing at `elo1`.

    [[nodiscard]] double log_likelihood_ratio(const Pentanomial& pairs) const;
    [[nodiscard]] double lower_bound() const;
    [[nodiscard]] double upper_bound() const;
    [[nodiscard]] SprtVerdict verdict(const Pentanomial& pairs) const;

    friend bool operator==(const Sprt&, const Sprt&) = default;
};

}  // namespace zeno::tournaments
