#pragma once

#include <cstdint>

#include "core/engine.hpp"

namespace zeno {

/// About how many positions a search within the limits builds. Huge if there are none.
[[nodiscard]] std::uint64_t expected_positions(const Limits& limits);

/// One request's limits, shared by the several searches that answer it.
class Budget {
public:
    Budget(Engine& engine, Limits total);

    [[nodiscard]] bool is_spent() const;
    [[nodiscard]] std::uint64_t positions_built() const { return built_; }
    /// Builds so many positions, or what is left.
    [[nodiscard]] Report think(const Position& position, std::uint64_t positions,
                               std::vector<Point> barred = {});

private:
    Engine& engine_;
    Limits total_;
    std::uint64_t built_ = 0;
};

}  // namespace zeno
