#pragma once

#include <string>
#include <string_view>

#include "core/book/book.hpp"

namespace zeno {

// A book's file is a row of little-endian 64-bit words:
//
//     "ZENOBOOK" | version | width, height, rule (a byte each) | count | records | checksum
//
// and a record is four of them:
//
//     key | effort | five moves (10 bits each), their count (3), has_more | score (16), choice + 1

constexpr std::uint64_t max_book_bytes = (Book::max_records * 4 + 5) * sizeof(std::uint64_t);

[[nodiscard]] std::string encode_book(const Book& book);
/// Throws std::invalid_argument with the cause.
[[nodiscard]] Book decode_book(std::string_view bytes);

}  // namespace zeno
