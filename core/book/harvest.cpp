#include "core/book/harvest.hpp"

#include <unordered_set>
#include <utility>

#include "core/board/symmetric_keys.hpp"

namespace zeno {
namespace {

/// The table holds only a part of each key and no links, so its positions are found the way that
/// they were built: by making moves.
class HarvestWalk {
public:
    HarvestWalk(const Table& table, const Position& root, std::size_t most)
        : table_(table), root_(root), keys_(root), most_(most) {
        for (Cell cell = 0; cell < root.size().area(); ++cell) {
            if (root.is_free(root.size().point_at(cell))) {
                free_cells_.push_back(cell);
            }
        }
    }

    /// Goes below the positions with at least that effort. Nothing if they are too many.
    std::optional<std::vector<Book::Record>> run(std::uint64_t least_effort) {
        least_effort_ = least_effort;
        records_.clear();
        records_.reserve(most_ + 1);
        seen_.clear();
        if (take(keys_.key())) {
            descend(root_.side_to_move());
        }
        return records_.size() > most_ ? std::nullopt : std::optional{std::move(records_)};
    }

private:
    /// Returns whether the position is new and worth going below.
    bool take(Key key) {
        const std::optional<Entry> entry = table_.find(key);
        if (!entry || !seen_.insert(key.identity()).second) {
            return false;
        }
        records_.push_back({key.identity(), *entry});
        return entry->effort >= least_effort_;
    }

    void descend(Side mover) {
        std::vector<std::uint64_t> children(max_cells);
        keys_.keys_after(free_cells_, mover, children.data());
        for (std::size_t i = 0; i < free_cells_.size(); ++i) {
            table_.prefetch(Key{children[i]});
        }
        for (std::size_t i = 0; i < free_cells_.size() && records_.size() <= most_; ++i) {
            if (take(Key{children[i]})) {
                const Cell cell = free_cells_[i];
                const auto place = static_cast<std::ptrdiff_t>(i);
                free_cells_.erase(free_cells_.begin() + place);
                keys_.toggle(cell, mover);
                descend(opponent(mover));
                keys_.toggle(cell, mover);
                free_cells_.insert(free_cells_.begin() + place, cell);
            }
        }
    }

    const Table& table_;
    const Position& root_;
    SymmetricKeys keys_;
    std::size_t most_;
    std::uint64_t least_effort_ = 0;
    std::vector<Cell> free_cells_;
    std::vector<Book::Record> records_;
    std::unordered_set<std::uint64_t> seen_;
};

}  // namespace

std::vector<Book::Record> harvest(const Table& table, const Position& root, std::size_t most) {
    // A first guess, since each position that is gone below brings several with it.
    constexpr std::uint64_t effort_factor = 8;
    const std::optional<Entry> entry = table.find(SymmetricKeys{root}.key());
    HarvestWalk walk{table, root, most};
    for (std::uint64_t least = (entry ? entry->effort : 0) * effort_factor / most + 1;;
         least *= 2) {
        if (std::optional<std::vector<Book::Record>> records = walk.run(least)) {
            return std::move(*records);
        }
    }
}

}  // namespace zeno
