#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>

namespace zeno {

/// The positions that a search may build. Its threads claim them a few at a time, because some
/// parts of a search cost far more than others and an even split would leave threads idle.
///
/// It has a cache line to itself, as every thread writes to it.
class alignas(64) Quota {
public:
    static constexpr std::uint64_t portion = 32;

    Quota(std::uint64_t total, int threads) : total_(total), threads_(threads) {}

    [[nodiscard]] std::uint64_t total() const { return total_; }
    /// Returns how many more positions the caller may build: 0 once all are claimed. No thread gets
    /// more than a portion beyond its part of what is left.
    [[nodiscard]] std::uint64_t claim(std::uint64_t wanted = portion) {
        const std::uint64_t part = left_after(claimed_.load(std::memory_order_relaxed)) / threads_;
        const std::uint64_t count = std::max(std::min(wanted, part), portion);
        return std::min(count, left_after(claimed_.fetch_add(count, std::memory_order_relaxed)));
    }

private:
    [[nodiscard]] std::uint64_t left_after(std::uint64_t claimed) const {
        return total_ - std::min(claimed, total_);
    }

    std::uint64_t total_;
    std::uint64_t threads_;
    std::atomic<std::uint64_t> claimed_ = 0;
};

}  // namespace zeno
