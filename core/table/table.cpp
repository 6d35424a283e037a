#include "core/table/table.hpp"

#include <limits>

namespace zeno {
namespace {

constexpr int list_shift = Entry::max_moves * cell_bits;
constexpr unsigned list_mask = 7;
// The list field is the number of moves of a list that ends with them, or one of these.
constexpr unsigned list_unmade = 0;
constexpr unsigned list_goes_on = Entry::max_moves + 1;

// Worth is counted in doublings of effort.
constexpr int worth_of_proof = 3;
constexpr int worth_lost_per_search = 2;

constexpr std::uint64_t min_table_bytes = std::uint64_t{1} << 16;
constexpr std::uint64_t least_bytes_in_use = std::uint64_t{4} << 20;
/// What is lost by starting anew is then a small part of what the search will build.
constexpr std::uint64_t least_growth = 4;
/// A 32-bit index picks the bucket.
constexpr std::uint64_t max_table_bytes = std::min<std::uint64_t>(
    std::uint64_t{64} << 31, std::numeric_limits<std::size_t>::max() / 4 * 3);

}  // namespace

Table::Table(std::uint64_t bytes) {
    allocate(std::clamp(bytes, min_table_bytes, max_table_bytes));
}

void Table::allocate(std::uint64_t bytes) {
    pages_.reset();
    pages_ = std::make_unique<Pages>(static_cast<std::size_t>(bytes));
    buckets_ = static_cast<Bucket*>(pages_->data());
    bucket_count_ = pages_->size() / sizeof(Bucket);
    buckets_in_use_ = bucket_count_;
    age_ = 0;
}

void Table::start_search() {
    ++age_;
    searches_since_clear_ = std::min(searches_since_clear_ + 1, age_count);
}

bool Table::make_room(std::uint64_t bytes) {
    const std::uint64_t wanted =
        std::min(std::max(bytes, least_bytes_in_use) / sizeof(Bucket), bucket_count_);
    const bool is_empty = searches_since_clear_ == 0;
    const bool outgrows =
        wanted > buckets_in_use_ && bytes / sizeof(Bucket) / least_growth >= buckets_in_use_;
    if (is_empty || outgrows) {
        clear();
        buckets_in_use_ = std::min(wanted, bucket_count_);
        start_search();  // So that the size holds, and the table can be seeded.
    }
    return outgrows;
}

void Table::clear() {
    // Once the ages wrap, forgotten positions would look recent. Fresh memory forestalls that.
    if (age_ >= age_count / 2) {
        allocate(pages_->size());
    }
    searches_since_clear_ = 0;
}

std::optional<Entry> Table::find(Key key) const {
    const Words words = find_words(key);
    if (words.head == 0) {
        return std::nullopt;
    }
    const Stats stats = stats_of(words);
    const unsigned list = (words.tail >> list_shift) & list_mask;
    Entry entry{.score = stats.score,
                .effort = stats.effort,
                .uncertainty = stats.uncertainty,
                .move_count = std::min(static_cast<int>(list), Entry::max_moves),
                .has_more = list == list_unmade || list == list_goes_on};
    for (int i = 0; i < Entry::max_moves; ++i) {
        entry.moves[i] = (words.tail >> (i * cell_bits)) % max_cells;
    }
    return entry;
}

Table::Words Table::pack(Key key, const Entry& entry) const {
    // A short list that goes on cannot be told, and is made again.
    const unsigned unfinished = entry.move_count == Entry::max_moves ? list_goes_on : list_unmade;
    const std::uint64_t list = entry.has_more ? unfinished : entry.move_count;
    std::uint64_t tail = std::uint64_t{age_} << age_shift | list << list_shift;
    for (int i = 0; i < Entry::max_moves; ++i) {
        tail |= std::uint64_t{entry.moves[i]} << (i * cell_bits);
    }
    // Effort is a small floating-point number, rounded to the nearest.
    const int shift =
        std::max(static_cast<int>(std::bit_width(entry.effort)) - effort_digits - 1, 0);
    const std::uint64_t digits = (entry.effort + ((std::uint64_t{1} << shift) >> 1)) >> shift;
    const std::uint64_t effort = std::min<std::uint64_t>(
        (static_cast<std::uint64_t>(shift) << effort_digits) + digits, 0xFFFF);
    const Log above_least =
        std::clamp(entry.uncertainty, -max_uncertainty, max_uncertainty) + max_uncertainty;
    const int steps =
        (2 * above_least + uncertainty_step).count() / (2 * uncertainty_step).count() -
        most_uncertainty_steps;
    const auto score = static_cast<std::uint16_t>(
        entry.score.bits() + (entry.score.is_proved() ? 0 : steps * rating_range));
    const std::uint64_t check = static_cast<std::uint32_t>(key.identity()) ^ folded(tail);
    return {check << 32 | std::uint64_t{score} << 16 | effort, tail};
}

int Table::worth(Words words) const {
    const Stats stats = stats_of(words);
    return static_cast<int>(std::bit_width(stats.effort)) +
           (stats.score.is_proved() ? worth_of_proof : 0) -
           static_cast<int>(searches_ago(words)) * worth_lost_per_search;
}

bool Table::store(Key key, const Entry& entry) {
    Bucket& bucket = bucket_of(key);
    Slot* target = nullptr;
    bool fills_a_place = false;
    // Places fill from the front and empty only all at once, so no match follows an empty one.
    for (Slot& slot : bucket) {
        const Words words = slot.load();
        fills_a_place = !is_live(words);
        if (fills_a_place || matches(words, key)) {
            if (!fills_a_place && stats_of(words).score.is_proved() && !entry.score.is_proved()) {
                return false;
            }
            target = &slot;
            break;
        }
    }
    if (target == nullptr) {
        target = &*std::ranges::min_element(
            bucket, {}, [this](const Slot& slot) { return worth(slot.load()); });
    }
    const Words words = pack(key, entry);
    target->head.store(words.head, std::memory_order_relaxed);
    target->tail.store(words.tail, std::memory_order_relaxed);
    return fills_a_place;
}

}  // namespace zeno
