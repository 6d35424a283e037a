#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "core/book/book.hpp"

namespace zeno::protocol {

/// Checks the file and keeps it open. Throws an exception with the path and the cause.
[[nodiscard]] std::shared_ptr<const BookSource> open_book(const std::filesystem::path& path);
/// Throws likewise unless the book from that path is for the position's board and rule.
void require_fit(const BookSource& book, const std::filesystem::path& path,
                 const Position& position);
void write_book(const std::filesystem::path& path, const BookSource& book);
/// Merges an analysis of the position into the file as it is now, or creates that. Runs that share
/// a book take turns here, so none loses another's work.
void add_to_book(const std::filesystem::path& path, Book analysis, const Position& position);

/// "it is for renju on 15x15, not freestyle on 20x20".
[[nodiscard]] std::string book_mismatch(const BookSource& book, const Position& position);

}  // namespace zeno::protocol
