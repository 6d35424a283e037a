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

    explicit Quota(std::uint64_t total) : total_(total) {}

    [[nodiscard]] std::uint64_t total() const { return total_; }
    /// Returns how many more positions the caller may build: 0 once all are claimed.
    [[nodiscard]] std::uint64_t claim() {
        const std::uint64_t before = claimed_.fetch_add(portion, std::memory_order_relaxed);
        return std::min(portion, total_ - std::min(before, total_));
    }

private:
    std::uint64_t total_;
    std::atomic<std::uint64_t> claimed_ = 0;
};

}  // namespace zeno
