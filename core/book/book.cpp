#include "core/book/book.hpp"

#include <algorithm>
#include <utility>

#include "core/board/symmetric_keys.hpp"
#include "core/game/referee.hpp"

namespace zeno {
namespace {

void merge_record(Book::Record& kept, const Book::Record& newer) {
    const auto depth = [](const Entry& entry) {
        return std::pair{entry.score.is_proved(), entry.effort};
    };
    if (depth(newer.entry) >= depth(kept.entry)) {
        kept.entry = newer.entry;
    }
    if (newer.choice != no_cell) {
        kept.choice = newer.choice;
    }
}

}  // namespace

void Book::add(std::vector<Record> records, std::size_t capacity) {
    records.insert(records.begin(), records_.begin(), records_.end());
    if (!std::ranges::is_sorted(records, {}, &Record::identity)) {
        std::ranges::stable_sort(records, {}, &Record::identity);
    }
    std::size_t count = 0;
    for (const Record& record : records) {
        if (count > 0 && records[count - 1].identity == record.identity) {
            merge_record(records[count - 1], record);
        } else {
            records[count++] = record;
        }
    }
    records.resize(count);
    if (count > capacity) {
        std::ranges::stable_sort(records, std::greater{}, [](const Record& record) {
            return std::pair{record.choice != no_cell, record.entry.effort};
        });
        records.resize(capacity);
        std::ranges::stable_sort(records, {}, &Record::identity);
    }
    records_ = std::move(records);
}

const Book::Record* Book::find(std::uint64_t identity) const {
    const auto found = std::ranges::lower_bound(records_, identity, {}, &Record::identity);
    return found != records_.end() && found->identity == identity ? &*found : nullptr;
}

std::optional<MoveReport> Book::advice(const Position& position, std::uint64_t positions) const {
    const SymmetricKeys keys{position};
    const Record* record = find(keys.key().identity());
    if (record == nullptr) {
        return std::nullopt;
    }
    const Entry& entry = record->entry;
    Cell move = no_cell;
    if (entry.score.is_win() && entry.move_count > 0) {
        move = keys.from_table(entry.moves[0], keys.key());
    } else if (record->choice != no_cell) {
        move = keys.from_table(record->choice, keys.key());
    } else if (entry.effort > positions) {
        move = most_searched_move(position);
    }
    const Point point = size_.point_at(move);
    if (!position.is_free(point) || judge_move(position, point) == Verdict::foul) {
        return std::nullopt;
    }
    return MoveReport{point, entry.score.points(), entry.effort, entry.score.outcome(),
                      entry.score.plies()};
}

Cell Book::most_searched_move(const Position& position) const {
    SymmetricKeys keys{position};
    Cell best = no_cell;
    std::uint64_t most_effort = 0;
    for (Cell cell = 0; cell < size_.area(); ++cell) {
        if (!position.is_free(size_.point_at(cell))) {
            continue;
        }
        keys.toggle(cell, position.side_to_move());
        const Record* child = find(keys.key().identity());
        keys.toggle(cell, position.side_to_move());
        if (child != nullptr && !child->entry.score.is_win() && child->entry.effort > most_effort) {
            best = cell;
            most_effort = child->entry.effort;
        }
    }
    return best;
}

}  // namespace zeno
