#include "core/player/book_lines.hpp"

#include <algorithm>

#include "core/board/symmetric_keys.hpp"

namespace zeno {
namespace {

/// In points. A line one move longer is as useful as one with a move that is this much worse.
constexpr int cost_per_book_move = 25;

std::uint64_t book_identity(const Position& position) {
    return SymmetricKeys{position}.key().identity();
}

struct BookWalk {
    void descend(const Position& position) {
        if (!seen.insert(book_identity(position)).second) {
            return;
        }
        const std::vector<MoveReport> moves = book.moves(position);
        for (const MoveReport& move : moves) {
            if (&move == moves.data() || move.effort >= least_effort) {
                Position next = position;
                next.play(move.move);
                line.push_back(move.move);
                visit(line, move);
                descend(next);
                line.pop_back();
            }
        }
    }

    const BookSource& book;
    std::uint64_t least_effort;
    const std::function<void(std::span<const Point>, const MoveReport&)>& visit;
    std::vector<Point> line = {};
    std::unordered_set<std::uint64_t> seen = {};
};

}  // namespace

void walk_book(const BookSource& book, const Position& root, std::uint64_t least_effort,
               const std::function<void(std::span<const Point>, const MoveReport&)>& visit) {
    BookWalk{book, least_effort, visit}.descend(root);
}

BookFrontier::BookFrontier(Position root, std::uint64_t effort)
    : root_(std::move(root)), effort_(effort) {
    restart();
}

void BookFrontier::restart() {
    lines_ = {{0, {}}};
    followed_.clear();
}

std::optional<std::vector<Point>> BookFrontier::next(const BookSource& book) {
    // Analyses change the ratings above them, and with those the costs.
    if (given_.size() >= next_restart_) {
        next_restart_ += next_restart_ / 4 + 1;
        restart();
    }
    for (; !lines_.empty(); lines_.erase(lines_.begin())) {
        const auto& [cost, line] = *lines_.begin();
        Position position = root_;
        std::ranges::for_each(line, [&](Point move) { position.play(move); });
        const std::uint64_t identity = book_identity(position);
        const BookSource::Record record = book.find(identity).value_or(BookSource::Record{});
        if (record.entry.score.is_proved() || position.is_full()) {
            continue;
        }
        const bool is_analysed = record.choice != no_cell && record.entry.effort >= effort_;
        if (!is_analysed && given_.insert(identity).second) {
            return line;
        }
        if (!followed_.insert(identity).second) {
            continue;
        }
        const std::vector<MoveReport> moves = book.moves(position);
        for (const MoveReport& move : moves) {
            std::vector<Point> longer = line;
            longer.push_back(move.move);
            const int loss = std::max(moves.front().rating - move.rating, 0);
            lines_.emplace(cost + loss + cost_per_book_move, std::move(longer));
        }
    }
    return std::nullopt;
}

}  // namespace zeno
