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

[[nodiscard]] std::string encode_book(const BookSource& book);
/// The same, a few kilobytes at a time.
void encode_book(const BookSource& book, const std::function<void(std::string_view)>& write);
/// Throws std::invalid_argument with the cause.
[[nodiscard]] Book decode_book(std::string_view bytes);

/// A book that stays in its file, so that even a full one takes next to no memory.
class StoredBook final : public BookSource {
public:
    /// Gives `count` bytes of the file from an offset on, or fewer if it ends.
    using Reader = std::function<std::string(std::uint64_t offset, std::size_t count)>;

    /// Checks the whole file, and throws std::invalid_argument with the cause.
    explicit StoredBook(Reader read);

    [[nodiscard]] std::size_t count() const override { return count_; }
    /// Finds nothing if the file can no longer be read, so that a game goes on.
    [[nodiscard]] std::optional<Record> find(std::uint64_t identity) const override;
    void for_each(const Visitor& visit) const override;

private:
    struct Header;
    StoredBook(const Header& header, Reader& read);
    [[nodiscard]] std::string block(std::size_t index) const;

    Reader read_;
    std::size_t count_;
    std::vector<std::uint64_t> first_keys_;  ///< Of each block of records.
};

}  // namespace zeno
