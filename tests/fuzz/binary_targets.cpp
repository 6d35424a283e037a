// Random bytes would never pass a checksum. So each input is tried as a file, and then as a list
// of edits to a sound file whose checksum is repaired. Whatever is accepted must play.

#include <boost/crc.hpp>
#include <optional>
#include <span>

#include "core/book/book_format.hpp"
#include "core/engine.hpp"
#include "core/rating/weights.hpp"
#include "protocol/files/file_io.hpp"
#include "protocol/text/notation.hpp"
#include "tests/fuzz/targets.hpp"

namespace zeno::fuzz {
namespace {

std::size_t number_at(std::string_view bytes, std::size_t start, std::size_t length) {
    std::size_t number = 0;
    while (length-- > 0) {
        number = number << 8 | static_cast<unsigned char>(bytes[start + length]);
    }
    return number;
}

void put_number(std::string& bytes, std::size_t start, std::size_t length, std::uint64_t number) {
    for (std::size_t i = 0; i < length; ++i) {
        bytes[start + i] = static_cast<char>(number >> (8 * i));
    }
}

/// An edit is eight bytes: a place (3), a count of repeats (2), their spacing (1) and a value (2).
std::string edited(std::string file, std::string_view edits) {
    constexpr std::size_t edit_bytes = 8;
    for (int left = 16; left > 0 && edits.size() >= edit_bytes; --left) {
        std::size_t place = number_at(edits, 0, 3) % file.size();
        const std::size_t spacing = number_at(edits, 5, 1) + 2;
        for (std::size_t count = number_at(edits, 3, 2) + 1; count > 0 && place + 1 < file.size();
             --count, place += spacing) {
            file[place] = edits[6];
            file[place + 1] = edits[7];
        }
        edits.remove_prefix(edit_bytes);
    }
    return file;
}

Engine small_engine(const Position& position, std::shared_ptr<const Weights> weights = nullptr) {
    Settings settings;
    settings.memory_bytes = 1 << 20;
    settings.weights = std::move(weights);
    Engine engine{settings};
    engine.set_position(position);
    return engine;
}

Report checked_search(Engine& engine, const Position& position) {
    Limits limits;
    limits.positions = 40;
    Report report = engine.think(limits);
    require(position.is_free(report.moves.at(0).move), "the move is free");
    return report;
}

Position fuzzed_position(Size size, Rule rule) {
    return protocol::position_after(size, rule, protocol::parse_moves("c3d4e3b2"));
}

bool plays_with_weights(std::string_view file, Rule rule) {
    std::shared_ptr<const Weights> parsed;
    try {
        parsed = std::make_shared<const Weights>(std::as_bytes(std::span{file}));
    } catch (const std::invalid_argument&) {
        return false;
    }
    const Position position = fuzzed_position({Size::max_side, Size::max_side}, rule);
    Engine engine = small_engine(position, parsed);
    checked_search(engine, position);
    return true;
}

std::string sound_book() {
    const Position position = fuzzed_position({}, Rule::renju);
    Engine engine = small_engine(position);
    Book book{position.size(), position.rule()};
    engine.record(book, checked_search(engine, position));
    return encode_book(book);
}

bool plays_with_book(std::string_view file) {
    std::optional<Book> parsed;
    try {
        parsed = decode_book(file);
    } catch (const std::invalid_argument&) {
        return false;
    }
    const Position position = fuzzed_position(parsed->size(), parsed->rule());
    const std::optional<MoveReport> advice = parsed->advice(position, 1);
    require(!advice || position.is_free(advice->move), "the book's move is free");
    Engine engine = small_engine(position);
    engine.restore(*parsed);
    engine.record(*parsed, checked_search(engine, position));
    return true;
}

}  // namespace

bool weights(std::string_view bytes) {
    constexpr std::size_t checksum_start = 12;
    constexpr std::size_t body_start = 16;
    constexpr std::array rules{Rule::freestyle, Rule::standard, Rule::renju, Rule::caro};
    static const std::array sound{protocol::read_file(ZENO_CORE "/rating/weights.bin", 1 << 30),
                                  protocol::read_file(ZENO_CORE "/network/network.bin", 1 << 30)};
    // The bytes after the last whole edit choose the rule and the kind of file.
    const Rule rule = rules[bytes.size() % rules.size()];
    std::string file = edited(sound[bytes.size() / rules.size() % sound.size()], bytes);
    boost::crc_32_type sum;
    sum.process_bytes(&file[body_start], file.size() - body_start);
    put_number(file, checksum_start, body_start - checksum_start, sum.checksum());
    return plays_with_weights(bytes, rule) || plays_with_weights(file, rule);
}

bool book(std::string_view bytes) {
    static const std::string sound = sound_book();
    std::string file = edited(sound, bytes);
    const std::size_t checksum_start = file.size() - sizeof(std::uint64_t);
    std::uint64_t sum = 0xCBF29CE484222325;  // FNV-1a.
    for (const char byte : file.substr(0, checksum_start)) {
        sum = (sum ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
    }
    put_number(file, checksum_start, sizeof sum, sum);
    return plays_with_book(bytes) || plays_with_book(file);
}

}  // namespace zeno::fuzz
