#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <optional>

#include "core/board/key.hpp"
#include "core/position/prefetch.hpp"
#include "core/table/entry.hpp"
#include "core/table/pages.hpp"

namespace zeno {

/// The one hash table: sixteen bytes a position, four positions to a cache line. Threads may find
/// and store at the same time.
///
///            63          32 31     16 15     0        63  53 52  50 49           0
///     head     check ^ tail    score    effort   tail   age   list    five moves
///
/// The check is mixed with the tail, so the halves of two different writes match no key. A
/// rating leaves most of the score's 16 bits unused, so its uncertainty shares them.
class Table {
public:
    static constexpr int bytes_per_position = 16;

    explicit Table(std::uint64_t bytes);

    /// Call before each search. What it does not touch grows older, and is evicted sooner.
    void start_search();
    /// Call before a search that can fill no more than so many bytes. Fresh memory costs about a
    /// millisecond a megabyte and scattered keys touch all of it at once, so an empty table starts
    /// with that part alone. A search that wants far more starts anew; returns whether it did.
    bool make_room(std::uint64_t bytes);
    void clear();

    void prefetch(Key key) const { zeno::prefetch(&bucket_of(key)); }
    /// Quicker than `find`, since the head holds them.
    [[nodiscard]] std::optional<Stats> find_stats(Key key) const {
        const Words words = find_words(key);
        return words.head == 0 ? std::nullopt : std::optional{stats_of(words)};
    }
    [[nodiscard]] std::optional<Entry> find(Key key) const;
    /// A full bucket gives up its least valuable position. A proof is never replaced by a rating.
    /// Returns whether one more place is in use.
    bool store(Key key, const Entry& entry);

    [[nodiscard]] std::uint64_t capacity() const { return bucket_count_ * bucket_size; }

private:
    static constexpr int bucket_size = 4;
    static constexpr int age_shift = 53;
    static constexpr unsigned age_count = 1U << (64 - age_shift);
    static constexpr int effort_digits = 11;
    static constexpr Log uncertainty_step{128};
    static constexpr int most_uncertainty_steps =
        max_uncertainty.count() / uncertainty_step.count();
    /// Each step of uncertainty moves a stored rating by the width of the ratings' range.
    static constexpr int rating_range = 2 * max_open_rating + 1;
    static constexpr int max_stored_rating =
        most_uncertainty_steps * rating_range + max_open_rating;
    static_assert(max_stored_rating < win_rating - any_length);

    struct Words {
        std::uint64_t head = 0;
        std::uint64_t tail = 0;
    };
    struct Slot {
        std::atomic<std::uint64_t> head;
        std::atomic<std::uint64_t> tail;

        [[nodiscard]] Words load() const {
            return {head.load(std::memory_order_relaxed), tail.load(std::memory_order_relaxed)};
        }
    };
    using Bucket = std::array<Slot, bucket_size>;
    static_assert(sizeof(Slot) == bytes_per_position);

    [[nodiscard]] Bucket& bucket_of(Key key) const {
        // The least of eight keys has uneven top bits, which the multiplication spreads.
        const std::uint64_t spread = (key.identity() * 0x9E3779B97F4A7C15) >> 32;
        return buckets_[(spread * buckets_in_use_) >> 32];
    }
    static std::uint32_t folded(std::uint64_t tail) {
        return static_cast<std::uint32_t>(tail ^ (tail >> 32));
    }
    static bool matches(Words words, Key key) {
        return ((words.head >> 32) ^ folded(words.tail)) ==
               static_cast<std::uint32_t>(key.identity());
    }
    [[nodiscard]] unsigned searches_ago(Words words) const {
        return (age_ - static_cast<unsigned>(words.tail >> age_shift)) % age_count;
    }
    /// Whatever was stored before the last `clear` counts as empty.
    [[nodiscard]] bool is_live(Words words) const {
        return words.head != 0 && searches_ago(words) < searches_since_clear_;
    }
    [[nodiscard]] Words find_words(Key key) const {
        for (const Slot& slot : bucket_of(key)) {
            if (const Words words = slot.load(); matches(words, key) && is_live(words)) {
                return words;
            }
        }
        return {};
    }
    static Stats stats_of(Words words) {
        const auto bits = static_cast<std::uint16_t>(words.head);
        const int shift = std::max(bits >> effort_digits, 1) - 1;
        const auto score = static_cast<std::int16_t>(words.head >> 16);
        const int steps = std::abs(score) > max_stored_rating
                              ? 0
                              : (score + max_stored_rating) / rating_range - most_uncertainty_steps;
        return {Score::from_bits(static_cast<std::uint16_t>(score - steps * rating_range)),
                static_cast<std::uint64_t>(bits - (shift << effort_digits)) << shift,
                steps * uncertainty_step};
    }
    [[nodiscard]] Words pack(Key key, const Entry& entry) const;
    [[nodiscard]] int worth(Words words) const;
    void allocate(std::uint64_t bytes);

    std::unique_ptr<Pages> pages_;
    Bucket* buckets_ = nullptr;
    std::uint64_t bucket_count_ = 0;
    std::uint64_t buckets_in_use_ = 0;
    unsigned age_ = 0;  ///< Searches since the memory was fresh.
    unsigned searches_since_clear_ = 0;
};

}  // namespace zeno
