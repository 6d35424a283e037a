#include "tournaments/training/data/records.hpp"

#include <algorithm>
#include <boost/crc.hpp>
#include <cmath>
#include <limits>
#include <span>
#include <stdexcept>
#include <utility>

#include "protocol/files/file_io.hpp"
#include "protocol/files/text_file.hpp"
#include "protocol/text/notation.hpp"
#include "tournaments/training/data/bytes.hpp"

namespace zeno::tournaments {
namespace {

constexpr std::string_view games_magic = "ZENOGAME";
constexpr std::uint32_t games_version = 1;
constexpr int record_version = 2;
constexpr std::size_t file_head_bytes = 12;
constexpr std::size_t frame_head_bytes = 12;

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

void require_version(std::uint32_t found, std::uint32_t known) {
    if (found != known) {
        throw std::invalid_argument("it has version " + std::to_string(found) +
                                    ", and this program reads " + std::to_string(known));
    }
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

void put_game(std::string& bytes, const SelfPlayGame& game) {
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
}

SelfPlayGame get_game(ByteReader& reader) {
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

void for_each_search(auto& record, const auto& visit) {
    std::ranges::for_each(record.game.searches, visit);
    for (auto& branch : record.branches) {
        std::ranges::for_each(branch.searches, visit);
    }
}

std::string encode_record(const GameRecord& record) {
    std::string bytes;
    put_game(bytes, record.game);
    put<std::uint8_t>(bytes, record_version);
    put<std::uint16_t>(bytes, record.player.size());
    bytes += record.player;
    put<std::uint8_t>(bytes, record.branches.size());
    for (const SelfPlayGame& branch : record.branches) {
        put_game(bytes, branch);
    }
    for_each_search(record,
                    [&](const SearchRecord& search) { put<std::uint8_t>(bytes, search.is_quick); });
    for (const SelfPlayGame& detour : record.detours) {
        put_game(bytes, detour);
    }
    return bytes;
}

GameRecord decode_record(ByteReader reader) {
    GameRecord record;
    record.game = get_game(reader);
    if (reader.left() == 0) {
        return record;
    }
    require_version(reader.get<std::uint8_t>(), record_version);
    record.player = reader.take(reader.get<std::uint16_t>());
    record.branches.resize(reader.get<std::uint8_t>());
    std::ranges::generate(record.branches, [&] { return get_game(reader); });
    for_each_search(
        record, [&](SearchRecord& search) { search.is_quick = reader.get<std::uint8_t>() != 0; });
    while (reader.left() > 0) {
        record.detours.push_back(get_game(reader));
    }
    return record;
}

}  // namespace

double expected_score(int rating) {
    return 1 / (1 + std::exp(-static_cast<double>(rating) / points_per_logit));
}

std::vector<Point> SelfPlayGame::moves_until(std::size_t plies) const {
    std::vector<Point> moves = opening;
    for (const SearchRecord& search : std::span(searches).first(plies)) {
        moves.push_back(search.moves.front().move);
    }
    return moves;
}

GameReader::GameReader(std::filesystem::path path) : path_(std::move(path)) {
    try {
        find_frames();
        description_ = frame(0);
    } catch (const std::invalid_argument& error) {
        refuse(error);
    }
}

void GameReader::find_frames() {
    std::error_code error;
    const std::uint64_t size = std::filesystem::file_size(path_, error);
    if (error) {
        throw std::invalid_argument(error.message());
    }
    file_.open(path_, std::ios::binary);
    if (size < file_head_bytes || bytes_at(0, games_magic.size()) != games_magic) {
        throw std::invalid_argument("it is not a file of self-play games");
    }
    const std::string version = bytes_at(games_magic.size(), sizeof games_version);
    require_version(ByteReader(version).get<std::uint32_t>(), games_version);
    frame_starts_.push_back(file_head_bytes);
    while (size - whole_bytes() >= frame_head_bytes) {
        const std::string head = bytes_at(whole_bytes(), frame_head_bytes);
        ByteReader reader(head);
        const auto length = reader.get<std::uint32_t>();
        // A damaged length must not pass for a cut, or resuming would drop every game after it.
        if (reader.get<std::uint32_t>() != ~length) {
            throw std::invalid_argument("a frame's length is damaged");
        }
        const std::uint64_t end = whole_bytes() + frame_head_bytes + length;
        if (end > size) {
            break;
        }
        frame_starts_.push_back(end);
    }
    if (frame_starts_.size() == 1) {
        throw std::invalid_argument("it ends too soon");
    }
}

std::string GameReader::bytes_at(std::uint64_t start, std::uint64_t count) {
    std::string bytes(count, 0);
    file_.seekg(static_cast<std::streamoff>(start));
    if (!file_.read(bytes.data(), static_cast<std::streamsize>(count))) {
        throw std::invalid_argument("it cannot be read");
    }
    return bytes;
}

std::string GameReader::frame(std::size_t index) {
    const std::uint64_t start = frame_starts_.at(index) + frame_head_bytes - sizeof(std::uint32_t);
    std::string bytes = bytes_at(start, frame_starts_.at(index + 1) - start);
    const auto checksum = ByteReader(bytes).get<std::uint32_t>();
    if (checksum_of(bytes.erase(0, sizeof checksum)) != checksum) {
        throw std::invalid_argument("a frame's checksum is wrong");
    }
    return bytes;
}

GameRecord GameReader::read(std::size_t index) {
    try {
        return decode_record(ByteReader(frame(index + 1)));
    } catch (const std::invalid_argument& error) {
        refuse(error);
    }
}

void GameReader::refuse(const std::exception& cause) const {
    throw std::runtime_error("cannot use " + protocol::path_text(path_) + ": " + cause.what());
}

GameWriter::GameWriter(std::filesystem::path path, std::string_view description)
    : path_(std::move(path)), lock_(path_, protocol::FileLock::IfHeld::refuse) {
    if (std::filesystem::exists(path_) && !std::filesystem::is_empty(path_)) {
        GameReader reader(path_);
        if (reader.description() != description) {
            throw std::runtime_error(
                protocol::path_text(path_) + " was begun with other settings (" +
                protocol::printable(reader.description()) + "): repeat them, or name a new file");
        }
        for (std::size_t index = 0; index < reader.count(); ++index) {
            const GameRecord record = reader.read(index);
            earlier_games_.insert(record.game.number);
            ++earlier_players_[record.player];
        }
        std::filesystem::resize_file(path_, reader.whole_bytes());
    } else {
        std::string head(games_magic);
        put<std::uint32_t>(head, games_version);
        protocol::write_file_atomically(path_, head + framed(description));
    }
    file_.open(path_, std::ios::binary | std::ios::app);
}

void GameWriter::append(const GameRecord& record) {
    if (!(file_ << framed(encode_record(record)) << std::flush)) {
        throw std::runtime_error("cannot write " + protocol::path_text(path_));
    }
}

}  // namespace zeno::tournaments
