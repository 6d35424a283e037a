#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <span>

#include "core/network/evaluator.hpp"

namespace zeno {

/// The network's verdicts and policies, by key. The builder needs a position's policy again when it
/// comes back to it, often long after the first rating, in a later search or on another thread.
///
/// Threads may find and store at the same time: a checksum tells a slot that was half written.
class AnswerCache {
public:
    using Word = std::atomic<std::uint64_t>;

    /// The memory must outlive it, and holds zeros or what other caches left there. Their answers
    /// are found only under the same `weights_checksum` and `area`.
    AnswerCache(std::span<Word> memory, std::uint32_t weights_checksum, int area);

    /// Call before a search, with the answers that it is worth keeping. Fresh memory costs time, so
    /// the cache uses no more than was asked for. Growing loses the answers.
    void make_room(std::uint64_t answers);

    /// Fetches the whole slot, since the answer will be either read or written.
    void prefetch(std::uint64_t key) const;
    /// Writes `policies` only if it finds the answer.
    [[nodiscard]] std::optional<network::Verdict> find(std::uint64_t key,
                                                       std::span<std::uint8_t> policies) const;
    void store(std::uint64_t key, network::Verdict verdict, std::span<const std::uint8_t> policies);

private:
    [[nodiscard]] std::span<Word> slot_of(std::uint64_t key) const;

    std::span<Word> memory_;
    std::uint64_t salt_;
    std::size_t slot_words_;
    std::uint64_t slot_count_ = 0;
};

}  // namespace zeno
