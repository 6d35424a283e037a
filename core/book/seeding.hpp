#pragma once

#include "core/book/book.hpp"
#include "core/table/table.hpp"

namespace zeno {

/// Stores the record unless the table knows better. Returns whether one more place is in use.
bool seed(Table& table, const Book::Record& record);

/// Seeds the table with about the `most` best-searched positions that the book has from `root` on.
/// Returns how many more places are in use.
std::uint64_t seed(Table& table, const BookSource& book, const Position& root, std::size_t most);

}  // namespace zeno
