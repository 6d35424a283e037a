#include "tournaments/statistics/sprt.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace zeno::tournaments {

double Sprt::log_likelihood_ratio(const PairScores& pairs) const {
    return pairs.log_likelihood(score_of_elo(elo1)) - pairs.log_likelihood(score_of_elo(elo0));
}

double Sprt::lower_bound() const {
    return std::log(beta / (1 - alpha));
}

double Sprt::upper_bound() const {
    return std::log((1 - beta) / alpha);
}

void SequentialTest::add(std::uint64_t opening, int half_points, int forfeits) {
    if (is_over()) {
        return;
    }
    as_played_.add(opening, half_points);
    forfeits_lost_.add(opening, half_points - 2 * forfeits);
    forfeits_ += forfeits;
    ratio_ = sprt_.log_likelihood_ratio(as_played_);
    ratio_with_forfeits_lost_ = forfeits_ > 0 ? sprt_.log_likelihood_ratio(forfeits_lost_) : ratio_;
    if (!is_whole_) {
        return;
    }
    if (ratio_with_forfeits_lost_ >= sprt_.upper_bound()) {
        verdict_ = SprtVerdict::passed;
    } else if (ratio_ <= sprt_.lower_bound()) {
        verdict_ = SprtVerdict::failed;
    } else if (ratio_ >= sprt_.upper_bound() && ratio_with_forfeits_lost_ <= sprt_.lower_bound()) {
        undecided_because_ = "the result rests on the second engine's faults";
    } else if (pairs() >=
               max_pairs_per_opening * std::max(listed_openings_, as_played_.openings())) {
        undecided_because_ =
            "the openings have no more evidence to give, and it needs more of them";
    }
}

std::string SequentialTest::text() const {
    constexpr std::array accepted{"", " (H1 accepted)", " (H0 accepted)"};
    std::string text = fmt::format(
        "SPRT [{:g}, {:g}] {}{} after {} pairs: LLR {:.2f}, bounds {:.2f} and {:.2f}", sprt_.elo0,
        sprt_.elo1, verdict_name(verdict_), accepted.at(static_cast<std::size_t>(verdict_)),
        pairs(), ratio_, sprt_.lower_bound(), sprt_.upper_bound());
    if (forfeits_ > 0) {
        text += fmt::format("; LLR {:.2f} with the {} games won by a fault as losses",
                            ratio_with_forfeits_lost_, forfeits_);
    }
    return undecided_because_.empty() ? text : text + ". It stopped: " + undecided_because_;
}

}  // namespace zeno::tournaments
