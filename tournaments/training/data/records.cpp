#include "tournaments/training/data/records.hpp"

#include <algorithm>
#include <boost/crc.hpp>
#include <limits>
#include <stdexcept>
#include <utility>

#include "protocol/files/file_io.hpp"
#include "protocol/text/notation.hpp"
#include "tournaments/training/data/bytes.hpp"

namespace zeno::tournaments {
namespace {

constexpr std::string_view games_magic = "ZENOGAME";
constexpr std::uint32_t games_version = 1;
constexpr std::size_t frame_head_bytes = 12;
constexpr std::uint64_t max_games_file_bytes = std::uint64_t{2} << 30;

std::uint32_t checksum_of(std::string_view bytes) {
    boost::crc_32_type crc;
    crc.process_bytes(bytes.data(), bytes.size());
    return crc.checksum();
}

std::string framed(std::string_view content) {
    std::string frame;
    put<std::uint32_t>(frame, content.size());
    put<std::uint32_t>(frame, ~content.size());
    put<std::uint32_t>(frame, checksum_of(content));
    return frame.append(content);
}

/// Nothing, and the reader stays where it was, if no whole frame is left.
std::optional<std::string_view> next_frame(ByteReader& reader) {
    if (reader.left() < frame_head_bytes) {
        return std::nullopt;
    }
    ByteReader ahead = reader;
    const auto length = ahead.get<std::uint32_t>();
    // A damaged length must not pass for a cut, or resuming would drop every game after it.
    if (ahead.get<std::uint32_t>() != ~length) {
        throw std::invalid_argument("a frame's length is damaged");
    }
    const auto checksum = ahead.get<std::uint32_t>();
    if (ahead.left() < length) {
        return std::nullopt;
    }
    const std::string_view content = ahead.take(length);
    if (checksum_of(content) != checksum) {
        throw std::invalid_argument("a frame's checksum is wrong");
    }
    reader = ahead;
    return content;
}

void put_point(std::string& bytes, Point point) {
    put<std::uint8_t>(bytes, point.x);
    put<std::uint8_t>(bytes, point.y);
}

Point get_point(ByteReader& reader) {
    return {reader.get<std::uint8_t>(), reader.get<std::uint8_t>()};
}

int get_code(ByteReader& reader, int last) {
    const int code = reader.get<std::uint8_t>();
    if (code > last) {
        throw std::invalid_argument("an outcome is unknown");
    }
    return code;
}

Outcome get_outcome(ByteReader& reader) {
    return static_cast<Outcome>(get_code(reader, static_cast<int>(Outcome::draw)));
}

void put_search(std::string& bytes, const SearchRecord& search) {
    constexpr std::uint64_t max_effort = std::numeric_limits<std::uint32_t>::max();
    put<std::int16_t>(bytes, search.rating);
    put<std::uint8_t>(bytes, search.outcome);
    put<std::uint16_t>(bytes, search.moves.size());
    for (const MoveReport& move : search.moves) {
        put_point(bytes, move.move);
        put<std::int16_t>(bytes, move.rating);
        put<std::uint8_t>(bytes, move.outcome);
        put<std::uint32_t>(bytes, std::min(move.effort, max_effort));
    }
}

SearchRecord get_search(ByteReader& reader) {
    SearchRecord search;
    search.rating = reader.get<std::int16_t>();
    search.outcome = get_outcome(reader);
    search.moves.resize(reader.get<std::uint16_t>());
    if (search.moves.empty()) {
        throw std::invalid_argument("a position has no move");
    }
    for (MoveReport& move : search.moves) {
        move.move = get_point(reader);
        move.rating = reader.get<std::int16_t>();
        move.outcome = get_outcome(reader);
        move.effort = reader.get<std::uint32_t>();
    }
    return search;
}

std::string encode_game(const SelfPlayGame& game) {
    std::string bytes;
    put<std::uint32_t>(bytes, game.number);
    put_point(bytes, {game.size.width, game.size.height});
    put<std::uint8_t>(bytes, game.rule);
    put<std::uint8_t>(bytes, game.winner ? 1 + static_cast<int>(*game.winner) : 0);
    put<std::uint16_t>(bytes, game.opening.size());
    for (const Point point : game.opening) {
        put_point(bytes, point);
    }
    put<std::uint16_t>(bytes, game.searches.size());
    for (const SearchRecord& search : game.searches) {
        put_search(bytes, search);
    }
    return bytes;
}

SelfPlayGame decode_game(ByteReader reader) {
    SelfPlayGame game;
    game.number = reader.get<std::uint32_t>();
    game.size = {reader.get<std::uint8_t>(), reader.get<std::uint8_t>()};
    game.rule = protocol::parse_rule(std::to_string(reader.get<std::uint8_t>()));
    if (const int result = get_code(reader, 2); result > 0) {
        game.winner = static_cast<Side>(result - 1);
    }
    game.opening.resize(reader.get<std::uint16_t>());
    std::ranges::generate(game.opening, [&] { return get_point(reader); });
    game.searches.resize(reader.get<std::uint16_t>());
    std::ranges::generate(game.searches, [&] { return get_search(reader); });
    return game;
}

struct GamesFileSummary {
    std::string description;
    std::size_t whole_bytes = 0;
};

GamesFileSummary scan_games(std::string_view bytes,
                            const std::function<void(const SelfPlayGame&)>& visit) {
    if (!bytes.starts_with(games_magic)) {
        throw std::invalid_argument("it is not a file of self-play games");
    }
    ByteReader reader(bytes.substr(games_magic.size()));
    if (const auto version = reader.get<std::uint32_t>(); version != games_version) {
        throw std::invalid_argument("it has version " + std::to_string(version) +
                                    ", and this program reads " + std::to_string(games_version));
    }
    const auto description = next_frame(reader);
    if (!description) {
        throw std::invalid_argument("it ends too soon");
    }
    while (const auto frame = next_frame(reader)) {
        visit(decode_game(ByteReader(*frame)));
    }
    return {std::string(*description), bytes.size() - reader.left()};
}

GamesFileSummary scan_games_file(const std::filesystem::path& path,
                                 const std::function<void(const SelfPlayGame&)>& visit) {
    try {
        return scan_games(protocol::read_file(path, max_games_file_bytes), visit);
    } catch (const std::invalid_argument& error) {
        throw std::runtime_error("cannot use " + protocol::path_text(path) + ": " + error.what());
    }
}

}  // namespace

void read_games(const std::filesystem::path& path,
                const std::function<void(const SelfPlayGame&)>& visit) {
    scan_games_file(path, visit);
}

GameWriter::GameWriter(std::filesystem::path path, std::string_view description)
    : path_(std::move(path)) {
    if (std::filesystem::exists(path_)) {
        const GamesFileSummary summary = scan_games_file(
            path_, [&](const SelfPlayGame& game) { earlier_games_.insert(game.number); });
        if (summary.description != description) {
            throw std::runtime_error(protocol::path_text(path_) +
                                     " was begun with other settings (" + summary.description +
                                     "): repeat them, or name a new file");
        }
        std::filesystem::resize_file(path_, summary.whole_bytes);
    } else {
        std::string head(games_magic);
        put<std::uint32_t>(head, games_version);
        protocol::write_file_atomically(path_, head + framed(description));
    }
    file_.open(path_, std::ios::binary | std::ios::app);
}

void GameWriter::append(const SelfPlayGame& game) {
    if (!(file_ << framed(encode_game(game)) << std::flush)) {
        throw std::runtime_error("cannot write " + protocol::path_text(path_));
    }
}

}  // namespace zeno::tournaments
