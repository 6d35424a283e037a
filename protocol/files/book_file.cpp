#include "protocol/files/book_file.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "core/book/book_format.hpp"
#include "protocol/files/file_io.hpp"
#include "protocol/text/notation.hpp"

namespace zeno::protocol {
namespace {

[[noreturn]] void refuse_book(const std::filesystem::path& path, std::string_view cause) {
    throw std::invalid_argument(fmt::format("cannot use the book {}: {}", path_text(path), cause));
}

}  // namespace

Book read_book(const std::filesystem::path& path) {
    try {
        return decode_book(read_file(path, max_book_bytes));
    } catch (const std::invalid_argument& error) {
        refuse_book(path, error.what());
    }
}

void require_fit(const Book& book, const std::filesystem::path& path, const Position& position) {
    if (!book.fits(position)) {
        refuse_book(path, book_mismatch(book, position));
    }
}

void write_book(const std::filesystem::path& path, const Book& book) {
    write_file_atomically(path, encode_book(book));
}

std::string book_mismatch(const Book& book, const Position& position) {
    return fmt::format("it is for {}, not {}", game_name(book.size(), book.rule()),
                       game_name(position.size(), position.rule()));
}

}  // namespace zeno::protocol
