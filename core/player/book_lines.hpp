#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <unordered_set>
#include <vector>

#include "core/book/book.hpp"

namespace zeno {

/// Visits the book's lines from the position on, depth first and best move first, each with the
/// report on its last move. It takes a position's best move, and the others that have at least
/// `least_effort`. A position that was reached before is not followed again.
void walk_book(const BookSource& book, const Position& root, std::uint64_t least_effort,
               const std::function<void(std::span<const Point>, const MoveReport&)>& visit);

/// Tells which position to analyse next, so that a book grows where games are likely to go: a line
/// costs what its moves lose against the best ones, and a little for each move.
class BookFrontier {
public:
    /// A position counts as analysed once it was searched for its own sake, to `effort`.
    BookFrontier(Position root, std::uint64_t effort);

    /// The moves to the cheapest position that is not analysed or proved. Nothing if there is none.
    /// By the next call the book should hold its analysis.
    [[nodiscard]] std::optional<std::vector<Point>> next(const BookSource& book);

private:
    void restart();

    Position root_;
    std::uint64_t effort_;
    std::multimap<int, std::vector<Point>> lines_;  ///< By their cost.
    std::unordered_set<std::uint64_t> followed_;
    std::unordered_set<std::uint64_t> given_;
    std::size_t next_restart_ = 1;
};

}  // namespace zeno
