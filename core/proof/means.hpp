#pragma once

#include <cstdint>

namespace zeno {

/// What every move of a win must be, up to the five.
enum class Means : std::uint8_t {
    fours,    ///< A four (VCF).
    threats,  ///< A four, or a move after which a pass would lose to fours (VCT).
    any,
};

}  // namespace zeno
