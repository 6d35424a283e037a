#include "core/book/book_format.hpp"

#include <algorithm>
#include <array>
#include <boost/endian/conversion.hpp>
#include <stdexcept>

namespace zeno {
namespace {

constexpr std::string_view book_magic = "ZENOBOOK";
constexpr std::uint64_t book_version = 1;
constexpr std::size_t book_word_bytes = sizeof(std::uint64_t);
constexpr std::size_t book_header_bytes = 4 * book_word_bytes;
constexpr std::size_t book_record_bytes = 4 * book_word_bytes;
constexpr std::size_t records_per_block = 128;

constexpr int book_count_shift = 50;
constexpr int book_more_shift = 53;
constexpr int book_choice_shift = 16;
static_assert(Entry::max_moves * cell_bits <= book_count_shift, "this needs a new version");

void put_book_word(std::string& bytes, std::uint64_t word) {
    std::array<unsigned char, book_word_bytes> little{};
    boost::endian::store_little_u64(little.data(), word);
    bytes.append(little.begin(), little.end());
}

std::uint64_t book_word(std::string_view bytes, std::size_t index) {
    return boost::endian::load_little_u64(
        reinterpret_cast<const unsigned char*>(&bytes[index * book_word_bytes]));
}

/// FNV-1a.
struct BookChecksum {
    std::uint64_t sum = 0xCBF29CE484222325;

    void add(std::string_view bytes) {
        for (const char byte : bytes) {
            sum = (sum ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
        }
    }
};

void require_sound_book(bool is_sound, const char* fault) {
    if (!is_sound) {
        throw std::invalid_argument(std::string{"it is damaged: "} + fault);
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

Book::Record book_record(std::string_view bytes, Size size) {
    Book::Record record;
    Entry& entry = record.entry;
    record.identity = book_word(bytes, 0);
    entry.effort = book_word(bytes, 1);
    const std::uint64_t list = book_word(bytes, 2);
    const std::uint64_t verdict = book_word(bytes, 3);
    entry.move_count = static_cast<int>((list >> book_count_shift) % 8);
    entry.has_more = (list >> book_more_shift) != 0;
    for (int i = 0; i < Entry::max_moves; ++i) {
        entry.moves[i] = (list >> (i * cell_bits)) % max_cells;
    }
    entry.score = Score::from_bits(static_cast<std::uint16_t>(verdict));
    record.choice = static_cast<std::uint16_t>(verdict >> book_choice_shift) - 1;
    require_sound_book(entry.effort > 0 && entry.move_count <= Entry::max_moves &&
                           record.choice < size.area() &&
                           std::ranges::max(entry.moves) < size.area(),
                       "a position has a value out of range");
    return record;
}

}  // namespace

struct StoredBook::Header {
    explicit Header(const Reader& read) : bytes(read(0, book_header_bytes)) {
        if (!bytes.starts_with(book_magic)) {
            throw std::invalid_argument(bytes.empty() ? "it is empty" : "it is not a Zeno book");
        }
        require_sound_book(bytes.size() == book_header_bytes, "it is cut short");
        if (const std::uint64_t version = book_word(bytes, 1); version != book_version) {
            throw std::invalid_argument("it has format version " + std::to_string(version) +
                                        ", and this program reads " + std::to_string(book_version));
        }
        constexpr std::array rules{Rule::freestyle, Rule::standard, Rule::renju,
                                   Rule::caro_overline, Rule::caro};
        const std::uint64_t game = book_word(bytes, 2);
        size = {static_cast<std::uint8_t>(game), static_cast<std::uint8_t>(game >> 8)};
        rule = static_cast<Rule>(game >> 16);
        require_sound_book(size.is_supported() && std::ranges::count(rules, rule) == 1,
                           "its board or rule does not exist");
        require_sound_book(book_word(bytes, 3) <= max_records,
                           "it has more positions than a book holds");
        count = static_cast<std::size_t>(book_word(bytes, 3));
    }

    std::string bytes;
    Size size;
    Rule rule = Rule::freestyle;
    std::size_t count = 0;
};

StoredBook::StoredBook(Reader read) : StoredBook(Header{read}, read) {}

StoredBook::StoredBook(const Header& header, Reader& read)
    : BookSource(header.size, header.rule), read_(std::move(read)), count_(header.count) {
    const std::string end =
        read_(book_header_bytes + std::uint64_t{count_} * book_record_bytes, book_word_bytes + 1);
    require_sound_book(end.size() >= book_word_bytes, "it is cut short");
    require_sound_book(end.size() == book_word_bytes, "it goes on after its end");
    BookChecksum checksum;
    checksum.add(header.bytes);
    while (first_keys_.size() * records_per_block < count_) {
        const std::string bytes = block(first_keys_.size());
        checksum.add(bytes);
        first_keys_.push_back(book_word(bytes, 0));
    }
    require_sound_book(book_word(end, 0) == checksum.sum, "its checksum does not match");
    std::optional<std::uint64_t> last_key;
    for_each([&](const Record& record) {
        require_sound_book(last_key < record.identity, "its positions are out of order");
        last_key = record.identity;
    });
}

std::string StoredBook::block(std::size_t index) const {
    const std::size_t first = index * records_per_block;
    const std::size_t length = std::min(records_per_block, count_ - first) * book_record_bytes;
    std::string bytes = read_(book_header_bytes + std::uint64_t{first} * book_record_bytes, length);
    require_sound_book(bytes.size() == length, "it is cut short");
    return bytes;
}

std::optional<Book::Record> StoredBook::find(std::uint64_t identity) const try {
    const auto blocks = std::ranges::upper_bound(first_keys_, identity) - first_keys_.begin();
    const std::string bytes = blocks == 0 ? std::string{} : block(blocks - 1);
    for (std::string_view rest = bytes; !rest.empty(); rest.remove_prefix(book_record_bytes)) {
        if (book_word(rest, 0) == identity) {
            return book_record(rest, size());
        }
    }
    return std::nullopt;
} catch (const std::invalid_argument&) {
    return std::nullopt;
}

void StoredBook::for_each(const Visitor& visit) const {
    for (std::size_t index = 0; index < first_keys_.size(); ++index) {
        const std::string bytes = block(index);
        for (std::string_view rest = bytes; !rest.empty(); rest.remove_prefix(book_record_bytes)) {
            visit(book_record(rest, size()));
        }
    }
}

void encode_book(const BookSource& book, const std::function<void(std::string_view)>& write) {
    BookChecksum checksum;
    std::string bytes{book_magic};
    put_book_word(bytes, book_version);
    put_book_word(
        bytes, book.size().width | book.size().height << 8 | static_cast<int>(book.rule()) << 16);
    put_book_word(bytes, book.count());
    book.for_each([&](const Book::Record& record) {
        put_book_record(bytes, record);
        if (bytes.size() >= records_per_block * book_record_bytes) {
            checksum.add(bytes);
            write(bytes);
            bytes.clear();
        }
    });
    checksum.add(bytes);
    put_book_word(bytes, checksum.sum);
    write(bytes);
}

std::string encode_book(const BookSource& book) {
    std::string all;
    encode_book(book, [&](std::string_view bytes) { all += bytes; });
    return all;
}

Book decode_book(std::string_view bytes) {
    const StoredBook stored{[bytes](std::uint64_t offset, std::size_t count) {
        return std::string{bytes.substr(std::min<std::uint64_t>(offset, bytes.size()), count)};
    }};
    std::vector<Book::Record> records;
    records.reserve(stored.count());
    stored.for_each([&](const Book::Record& record) { records.push_back(record); });
    Book book{stored.size(), stored.rule()};
    book.add(std::move(records));
    return book;
}

}  // namespace zeno
