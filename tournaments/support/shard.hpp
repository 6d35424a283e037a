#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace zeno::tournaments {

/// Part `number` of `count`, from 1. Items are dealt out in turn, so parts take equally long.
struct Shard {
    int number = 1;
    int count = 1;

    [[nodiscard]] bool owns(std::uint64_t item) const {
        return item % static_cast<std::uint64_t>(count) + 1 == static_cast<std::uint64_t>(number);
    }
    friend bool operator==(const Shard&, const Shard&) = default;
};

/// Reads `K/N`. Throws std::invalid_argument unless 1 <= K <= N.
[[nodiscard]] Shard parse_shard(std::string_view text);
[[nodiscard]] std::string shard_name(Shard shard);

}  // namespace zeno::tournaments
