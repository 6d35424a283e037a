#include "core/rating/answer_cache.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "core/position/cell.hpp"
#include "core/position/prefetch.hpp"

namespace zeno {
namespace {

// A slot's words. The checksum covers the key and all that follows it.
constexpr std::size_t key_place = 0;
constexpr std::size_t checksum_place = 1;
constexpr std::size_t verdict_place = 2;
constexpr std::size_t policies_place = 3;
using SlotCopy = std::array<std::uint64_t, policies_place + max_cells / sizeof(std::uint64_t)>;

constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;

std::uint64_t checksum_of_slot(const SlotCopy& slot, std::size_t words) {
    std::uint64_t sum = slot[key_place];
    for (std::size_t word = verdict_place; word < words; ++word) {
        sum = std::rotl(sum, 5) + slot[word];
    }
    return sum;
}

}  // namespace

AnswerCache::AnswerCache(std::span<Word> memory, std::uint32_t weights_checksum, int area)
    : memory_(memory),
      salt_((std::uint64_t{weights_checksum} << 32 | static_cast<unsigned>(area)) * golden_ratio),
      slot_words_(policies_place + (area + sizeof(Word) - 1) / sizeof(Word)) {}

void AnswerCache::make_room(std::uint64_t answers) {
    if (answers / 2 >= slot_count_) {
        slot_count_ = std::min<std::uint64_t>({answers, memory_.size() / slot_words_, UINT32_MAX});
    }
}

std::span<AnswerCache::Word> AnswerCache::slot_of(std::uint64_t key) const {
    const auto slot = static_cast<std::size_t>((key * golden_ratio >> 32) * slot_count_ >> 32);
    return memory_.subspan(slot * slot_words_, slot_words_);
}

void AnswerCache::prefetch(std::uint64_t key) const {
    if (slot_count_ == 0) {
        return;
    }
    constexpr std::size_t words_per_line = 8;
    const std::span<Word> slot = slot_of(key);
    for (std::size_t word = 0; word < slot.size(); word += words_per_line) {
        zeno::prefetch(&slot[word]);
    }
    zeno::prefetch(&slot.back());
}

std::optional<network::Verdict> AnswerCache::find(std::uint64_t key,
                                                  std::span<std::uint8_t> policies) const {
    if (slot_count_ == 0) {
        return std::nullopt;
    }
    const std::span<Word> slot = slot_of(key);
    if (slot[key_place].load(std::memory_order_relaxed) != (key ^ salt_)) {
        return std::nullopt;
    }
    SlotCopy copy{key ^ salt_};
    for (std::size_t word = checksum_place; word < slot.size(); ++word) {
        copy[word] = slot[word].load(std::memory_order_relaxed);
    }
    if (copy[checksum_place] != checksum_of_slot(copy, slot.size())) {
        return std::nullopt;
    }
    std::memcpy(policies.data(), &copy[policies_place], policies.size());
    return std::bit_cast<network::Verdict>(copy[verdict_place]);
}

void AnswerCache::store(std::uint64_t key, network::Verdict verdict,
                        std::span<const std::uint8_t> policies) {
    if (slot_count_ == 0) {
        return;
    }
    const std::span<Word> slot = slot_of(key);
    SlotCopy copy{key ^ salt_};
    copy[verdict_place] = std::bit_cast<std::uint64_t>(verdict);
    std::memcpy(&copy[policies_place], policies.data(), policies.size());
    copy[checksum_place] = checksum_of_slot(copy, slot.size());
    for (std::size_t word = 0; word < slot.size(); ++word) {
        slot[word].store(copy[word], std::memory_order_relaxed);
    }
}

}  // namespace zeno
