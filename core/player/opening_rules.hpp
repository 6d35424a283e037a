#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/position/types.hpp"

namespace zeno {

// In Swap2 the opener places three stones, and the other player may add two.
constexpr int swap2_first_stones = 3;
constexpr int swap2_all_stones = 5;

/// One player's turn in an opening.
struct OpeningStep {
    enum class Kind : std::uint8_t {
        place,  ///< Stones, of alternating colours.
        swap,   ///< Keep the colours, or exchange them.
        offer,  ///< Fifth stones, no two of them mirror images.
        pick,   ///< One of those offered.
    };

    Kind kind = Kind::place;
    Side actor = Side::black;  ///< Whoever has this colour. The opener starts with Black.
    int stones = 0;            ///< On the board before the step.
    int places = 0;            ///< The stones that a `place` step adds.
    int offers = 0;            ///< An `offer` step's number, unless a player has declared it.
    int declares_up_to = 0;    ///< If set, the step ends by declaring the number of offers.
    int alternative = 0;       ///< If set, the player may go to this step instead of choosing.
    bool is_last = false;
};

/// Where a stone may go, in steps of a king from the centre.
struct Zone {
    int nearest = 0;
    int farthest = Size::max_side;

    friend constexpr bool operator==(const Zone&, const Zone&) = default;
};

struct OpeningRule {
    std::string_view name;      ///< `soosyrv8`, as options take it.
    std::string_view title;     ///< `Soosyrv-8`.
    std::string_view keyword;   ///< `soosorv`, as in the protocol's `yxsoosorvstep1`.
    Rule rule;                  ///< Renju's openings need renju; for the others this is a default.
    std::array<Zone, 5> zones;  ///< For the first stones.
    std::vector<OpeningStep> steps;
};

[[nodiscard]] std::span<const OpeningRule> opening_rules();
/// Null if there is none of that name.
[[nodiscard]] const OpeningRule* find_opening_rule(std::string_view name);

/// The name of the one among renju's 26 openings that the moves start with, such as `Kagetsu`.
/// Empty if there is none.
[[nodiscard]] std::string_view opening_name(Size size, std::span<const Point> moves);

}  // namespace zeno
