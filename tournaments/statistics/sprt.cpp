#include "tournaments/statistics/sprt.hpp"

#include <cmath>

namespace zeno::tournaments {

double Sprt::log_likelihood_ratio(const Pentanomial& pairs) const {
    return pairs.log_likelihood(score_of_elo(elo1)) - pairs.log_likelihood(score_of_elo(elo0));
}

double Sprt::lower_bound() const {
    return std::log(beta / (1 - alpha));
}

double Sprt::upper_bound() const {
    return std::log((1 - beta) / alpha);
}

SprtVerdict Sprt::verdict(const Pentanomial& pairs) const {
    const double ratio = log_likelihood_ratio(pairs);
    if (ratio >= upper_bound()) {
        return SprtVerdict::passed;
    }
    return ratio <= lower_bound() ? SprtVerdict::failed : SprtVerdict::undecided;
}

}  // namespace zeno::tournaments
