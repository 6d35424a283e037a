#pragma once

#include <filesystem>
#include <string>

#include "core/book/book.hpp"

namespace zeno::protocol {

/// Throws an exception with the path and the cause.
[[nodiscard]] Book read_book(const std::filesystem::path& path);
/// Throws likewise unless the book from that path is for the position's board and rule.
void require_fit(const Book& book, const std::filesystem::path& path, const Position& position);
void write_book(const std::filesystem::path& path, const Book& book);

/// "it is for renju on 15x15, not freestyle on 20x20".
[[nodiscard]] std::string book_mismatch(const Book& book, const Position& position);

}  // namespace zeno::protocol
