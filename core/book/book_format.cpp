#include "core/book/book_format.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

namespace zeno {
namespace {

constexpr std::string_view book_magic = "ZENOBOOK";
constexpr std::uint64_t book_version = 1;
constexpr std::size_t book_word_bytes = sizeof(std::uint64_t);
constexpr std::size_t book_frame_bytes = 5 * book_word_bytes;
constexpr std::size_t book_record_bytes = 4 * book_word_bytes;

constexpr int book_count_shift = 50;
constexpr int book_more_shift = 53;
constexpr int book_choice_shift = 16;
static_assert(Entry::max_moves * cell_bits <= book_count_shift, "this needs a new version");

void put_book_word(std::string& bytes, std::uint64_t word) {
    for (std::size_t i = 0; i < book_word_bytes; ++i) {
        bytes += static_cast<char>(word >> (8 * i));
    }
}

std::uint64_t take_book_word(std::string_view& bytes) {
    std::uint64_t word = 0;
    for (std::size_t i = book_word_bytes; i-- > 0;) {
        word = word << 8 | static_cast<unsigned char>(bytes[i]);
    }
    bytes.remove_prefix(book_word_bytes);
    return word;
}

/// FNV-1a.
std::uint64_t book_checksum(std::string_view bytes) {
    std::uint64_t sum = 0xCBF29CE484222325;
    for (const char byte : bytes) {
        sum = (sum ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
    }
    return sum;
}

void require_sound_book(bool is_sound, const std::string& fault) {
    if (!is_sound) {
        throw std::invalid_argument("it is damaged: " + fault);
    }
}

void put_book_record(std::string& bytes, const Book::Record& record) {
    const Entry& entry = record.entry;
    std::uint64_t list = static_cast<std::uint64_t>(entry.move_count) << book_count_shift |
                         std::uint64_t{entry.has_more} << book_more_shift;
    for (int i = 0; i < entry.move_count; ++i) {
        list |= std::uint64_t{entry.moves[i]} << (i * cell_bits);
    }
    put_book_word(bytes, record.identity);
    put_book_word(bytes, entry.effort);
    put_book_word(bytes, list);
    put_book_word(bytes, entry.score.bits() | (record.choice + 1) << book_choice_shift);
}

Book::Record take_book_record(std::string_view& bytes, Size size) {
    Book::Record record;
    Entry& entry = record.entry;
    record.identity = take_book_word(bytes);
    entry.effort = take_book_word(bytes);
    const std::uint64_t list = take_book_word(bytes);
    const std::uint64_t verdict = take_book_word(bytes);
    entry.move_count = static_cast<int>((list >> book_count_shift) % 8);
    entry.has_more = (list >> book_more_shift) != 0;
    for (int i = 0; i < Entry::max_moves; ++i) {
        entry.moves[i] = (list >> (i * cell_bits)) % max_cells;
    }
    entry.score = Score::from_bits(static_cast<std::uint16_t>(verdict));
    record.choice = static_cast<std::uint16_t>(verdict >> book_choice_shift) - 1;
    if (entry.effort == 0 || entry.move_count > Entry::max_moves || record.choice >= size.area() ||
        std::ranges::max(entry.moves) >= size.area()) {
        require_sound_book(false, "a position has a value out of range");
    }
    return record;
}

Book empty_book_of(std::uint64_t game) {
    constexpr std::array rules{Rule::freestyle, Rule::standard, Rule::renju, Rule::caro_overline,
                               Rule::caro};
    const Size size{static_cast<std::uint8_t>(game), static_cast<std::uint8_t>(game >> 8)};
    const auto rule = static_cast<Rule>(game >> 16);
    require_sound_book(size.is_supported() && std::ranges::count(rules, rule) == 1,
                       "its board or rule does not exist");
    return {size, rule};
}

}  // namespace

std::string encode_book(const Book& book) {
    std::string bytes{book_magic};
    bytes.reserve(book_frame_bytes + book.records().size() * book_record_bytes);
    put_book_word(bytes, book_version);
    put_book_word(
        bytes, book.size().width | book.size().height << 8 | static_cast<int>(book.rule()) << 16);
    put_book_word(bytes, book.records().size());
    for (const Book::Record& record : book.records()) {
        put_book_record(bytes, record);
    }
    put_book_word(bytes, book_checksum(bytes));
    return bytes;
}

Book decode_book(std::string_view bytes) {
    if (!bytes.starts_with(book_magic)) {
        throw std::invalid_argument(bytes.empty() ? "it is empty" : "it is not a Zeno book");
    }
    require_sound_book(bytes.size() >= book_frame_bytes, "it is cut short");
    std::string_view rest = bytes.substr(book_magic.size());
    if (const std::uint64_t version = take_book_word(rest); version != book_version) {
        throw std::invalid_argument("it has format version " + std::to_string(version) +
                                    ", and this program reads " + std::to_string(book_version));
    }
    Book book = empty_book_of(take_book_word(rest));
    const std::uint64_t count = take_book_word(rest);
    require_sound_book(count <= (bytes.size() - book_frame_bytes) / book_record_bytes,
                       "it is cut short");
    require_sound_book(bytes.size() == book_frame_bytes + count * book_record_bytes,
                       "it goes on after its end");
    std::string_view last_word = bytes.substr(bytes.size() - book_word_bytes);
    require_sound_book(
        take_book_word(last_word) == book_checksum(bytes.substr(0, bytes.size() - book_word_bytes)),
        "its checksum does not match");

    std::vector<Book::Record> records(static_cast<std::size_t>(count));
    std::ranges::generate(records, [&] { return take_book_record(rest, book.size()); });
    book.add(std::move(records));
    return book;
}

}  // namespace zeno
