#include "core/book/seeding.hpp"

#include <queue>
#include <unordered_set>
#include <utility>

#include "core/board/symmetric_keys.hpp"

namespace zeno {

bool seed(Table& table, const Book::Record& record) {
    const Key key{record.identity << Key::symmetry_bits};
    const std::optional<Stats> known = table.find_stats(key);
    const bool knows_better =
        known && (known->score.is_proved() ||
                  (!record.entry.score.is_proved() && known->effort >= record.entry.effort));
    return !knows_better && table.store(key, record.entry);
}

std::uint64_t seed(Table& table, const BookSource& book, const Position& root, std::size_t most,
                   std::uint64_t least_effort) {
    struct Line {
        Entry entry;
        std::vector<Cell> moves;
        bool operator<(const Line& other) const { return entry.effort < other.entry.effort; }
    };
    SymmetricKeys keys{root};
    const auto toggle = [&](const std::vector<Cell>& moves) {
        Side mover = root.side_to_move();
        for (const Cell cell : moves) {
            keys.toggle(cell, std::exchange(mover, opponent(mover)));
        }
    };
    std::uint64_t places_filled = 0;
    std::unordered_set<std::uint64_t> seen;
    std::priority_queue<Line> lines;
    const auto visit = [&](std::vector<Cell> moves) {
        toggle(moves);
        const std::uint64_t identity = keys.key().identity();
        toggle(moves);
        if (const auto record = seen.insert(identity).second ? book.find(identity) : std::nullopt) {
            const bool is_useful =
                record->entry.score.is_proved() || record->entry.effort >= least_effort;
            places_filled += is_useful && seed(table, *record) ? 1 : 0;
            lines.push({record->entry, std::move(moves)});
        }
    };
    visit({});
    // An entry lists five moves at most, so at the root every move is looked up.
    for (Cell cell = 0; cell < root.size().area(); ++cell) {
        if (root.is_free(root.size().point_at(cell))) {
            visit({cell});
        }
    }
    while (!lines.empty() && seen.size() < most + root.size().area()) {
        const Line line = lines.top();
        lines.pop();
        toggle(line.moves);
        const Key key = keys.key();
        toggle(line.moves);
        for (const Cell listed : std::span{line.entry.moves}.first(line.entry.move_count)) {
            std::vector<Cell> moves = line.moves;
            moves.push_back(keys.from_table(listed, key));
            visit(std::move(moves));
        }
    }
    return places_filled;
}

}  // namespace zeno
