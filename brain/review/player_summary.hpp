#pragma once

#include <map>
#include <string>

#include "brain/review/review.hpp"

namespace zeno::brain {

struct PlayerTotals {
    int games = 0;
    int moves = 0;  ///< Those that were rated.
    int mistakes = 0;
    int missed_wins = 0;  ///< These two count as mistakes too.
    int allowed_wins = 0;
};

/// Sums up reviews by player. One without a name counts as "(Black)" or "(White)".
class PlayerSummary {
public:
    void add(const Review& review);

    [[nodiscard]] const std::map<std::string, PlayerTotals>& players() const { return players_; }
    [[nodiscard]] std::string text() const;

private:
    std::map<std::string, PlayerTotals> players_;
};

}  // namespace zeno::brain
