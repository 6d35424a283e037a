#pragma once

#include "core/book/book.hpp"
#include "core/table/table.hpp"

namespace zeno {

/// Stores the record unless the table knows better. Returns whether one more place is in use.
bool seed(Table& table, const Book::Record& record);

/// Seeds the table with about the `most` best-searched positions that the book has from `root` on,
/// apart from ratings that rest on less than `least_effort`. Returns how many more places are in
/// use.
std::uint64_t seed(Table& table, const BookSource& book, const Position& root, std::size_t most,
                   std::uint64_t least_effort);

}  // namespace zeno
