#pragma once

#include <vector>

#include "core/book/book.hpp"
#include "core/table/table.hpp"

namespace zeno {

/// Up to about `most` of the best-searched positions that the table holds from `root` on, each
/// with all its rated moves. The root comes first, if the table has it.
[[nodiscard]] std::vector<Book::Record> harvest(const Table& table, const Position& root,
                                                std::size_t most);

}  // namespace zeno
