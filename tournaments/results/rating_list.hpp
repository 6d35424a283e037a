#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "tournaments/statistics/joint_ratings.hpp"

namespace zeno::tournaments {

struct NamedAnchor {
    std::string name;
    double elo = 0;
};

struct RatingList {
    struct Engine {
        std::string name;
        JointRating rating;
        std::uint64_t games = 0;
    };

    std::vector<Engine> engines;     ///< Group by group, best first.
    std::vector<std::string> notes;  ///< What keeps the ratings from being one scale.
};

/// Engines are told apart by their names. A game that is in several folders counts once.
[[nodiscard]] RatingList rate_folders(const std::vector<std::filesystem::path>& folders,
                                      const std::optional<NamedAnchor>& anchor);

/// On perfect scores, on engines without a pair of games, and on groups that never met.
[[nodiscard]] std::vector<std::string> rating_notes(const std::vector<RatingList::Engine>& engines);

}  // namespace zeno::tournaments
