#include "core/book/book.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "core/position/fixed_log.hpp"

namespace zeno {
namespace {

using BookRecord = BookSource::Record;

BookRecord merged(const BookRecord& older, const BookRecord& newer) {
    const auto depth = [](const Entry& entry) {
        return std::tuple{entry.score.is_proved(), -entry.score.plies(), entry.effort};
    };
    const bool is_newer_kept = depth(newer.entry) >= depth(older.entry);
    BookRecord kept = is_newer_kept ? newer : older;
    if (kept.choice == no_cell) {
        kept.choice = (is_newer_kept ? older : newer).choice;
    }
    return kept;
}

std::optional<BookRecord> find_in(std::span<const BookRecord> records, std::uint64_t identity) {
    const auto found = std::ranges::lower_bound(records, identity, {}, &BookRecord::identity);
    return found != records.end() && found->identity == identity ? std::optional{*found}
                                                                 : std::nullopt;
}

/// A full book keeps the records with the highest.
std::pair<bool, Log> priority(const BookRecord& record) {
    return {record.choice != no_cell, fixed_log(record.entry.effort)};
}

}  // namespace

std::optional<BookRecord> Book::find(std::uint64_t identity) const {
    return find_in(records_, identity);
}

void Book::for_each(const Visitor& visit) const {
    std::ranges::for_each(records_, visit);
}

void Book::add(std::vector<Record> records, std::size_t capacity) {
    std::ranges::stable_sort(records, {}, &Record::identity);
    std::size_t distinct = 0;
    for (const Record& record : records) {
        if (distinct > 0 && records[distinct - 1].identity == record.identity) {
            records[distinct - 1] = merged(records[distinct - 1], record);
        } else {
            records[distinct++] = record;
        }
    }
    records.resize(distinct);
    std::vector<Record> all;
    all.reserve(std::min(records_.size() + distinct, capacity));
    MergedBook{*this, records, capacity}.for_each(
        [&](const Record& record) { all.push_back(record); });
    records_ = std::move(all);
}

MergedBook::MergedBook(const BookSource& older, std::span<const Record> newer, std::size_t capacity)
    : BookSource(older.size(), older.rule()), older_(older), newer_(newer), capacity_(capacity) {}

std::size_t MergedBook::count() const {
    std::size_t all = 0;
    for_all([&](const Record&) { ++all; });
    return std::min(all, capacity_);
}

std::optional<BookRecord> MergedBook::find(std::uint64_t identity) const {
    const std::optional<Record> older = older_.find(identity);
    const std::optional<Record> newer = find_in(newer_, identity);
    if (older && newer) {
        return merged(*older, *newer);
    }
    return older ? older : newer;
}

void MergedBook::for_each(const Visitor& visit) const {
    if (older_.count() + newer_.size() <= capacity_) {
        for_all(visit);
        return;
    }
    // Two passes and a count for each priority, because the records need not fit into memory.
    std::map<std::pair<bool, Log>, std::size_t, std::greater<>> places;
    for_all([&](const Record& record) { ++places[priority(record)]; });
    std::size_t left = capacity_;
    for (auto& [_, count] : places) {
        count = std::min(count, left);
        left -= count;
    }
    for_all([&](const Record& record) {
        if (std::size_t& count = places[priority(record)]; count > 0) {
            --count;
            visit(record);
        }
    });
}

void MergedBook::for_all(const Visitor& visit) const {
    auto next = newer_.begin();
    older_.for_each([&](const Record& older) {
        while (next != newer_.end() && next->identity < older.identity) {
            visit(*next++);
        }
        visit(next != newer_.end() && next->identity == older.identity ? merged(older, *next++)
                                                                       : older);
    });
    std::for_each(next, newer_.end(), visit);
}

}  // namespace zeno
