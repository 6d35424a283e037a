#pragma once

#include <cstdint>
#include <iterator>
#include <utility>

namespace zeno {

/// SplitMix64. The standard library's distributions differ from one platform to the next, and a
/// seed has to mean the same games on every machine of a sharded run.
class Random {
public:
    /// Each `stream` of a seed is a sequence of its own, so item n needs no items before it.
    explicit constexpr Random(std::uint64_t seed, std::uint64_t stream = 0)
        : state_(mixed(mixed(seed + step) + stream)) {}

    constexpr std::uint64_t next() { return mixed(state_ += step); }
    /// From 0 to `bound` - 1. `bound` must be positive.
    constexpr int below(int bound) {
        return static_cast<int>(next() % static_cast<std::uint64_t>(bound));
    }
    /// Both ends are included.
    constexpr int between(int least, int most) { return least + below(most - least + 1); }
    /// From 0 up to, but not including, 1.
    constexpr double fraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }

    template <typename Items>
    constexpr void shuffle(Items& items) {
        for (int left = static_cast<int>(std::size(items)); left > 1; --left) {
            std::swap(items[left - 1], items[below(left)]);
        }
    }

private:
    static constexpr std::uint64_t step = 0x9e3779b97f4a7c15;

    static constexpr std::uint64_t mixed(std::uint64_t bits) {
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
        return bits ^ (bits >> 31);
    }

    std::uint64_t state_;
};

}  // namespace zeno
