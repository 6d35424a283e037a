#include <algorithm>
#include <optional>
#include <sstream>

#include "protocol/files/text_file.hpp"
#include "protocol/input/arguments.hpp"
#include "protocol/input/command_parser.hpp"
#include "protocol/input/line_reader.hpp"
#include "protocol/session/session.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/support/protocol_lines.hpp"

namespace zeno::fuzz {
namespace {

constexpr std::int64_t fuzzed_positions = 8;
constexpr std::int64_t fuzzed_memory = 1 << 20;
/// More searches in one input would find nothing that fewer do not.
constexpr int most_searches = 12;

/// Keeps a command from making the run slow or large, which is its right and no finding.
void rein_in(protocol::command::Any& any) {
    if (auto* const info = std::get_if<protocol::command::Info>(&any)) {
        switch (info->key) {
            case protocol::command::InfoKey::max_node:
                info->value = std::clamp<std::int64_t>(info->value, 1, fuzzed_positions);
                break;
            case protocol::command::InfoKey::max_memory:
                info->value = std::min(info->value, fuzzed_memory);
                break;
            case protocol::command::InfoKey::hash_size:
                info->value = std::min(info->value, fuzzed_memory >> 10);
                break;
            case protocol::command::InfoKey::thread_num:
                info->value = std::min<std::int64_t>(info->value, 2);
                break;
            default:
                break;
        }
    }
}

std::optional<Position> position_if_started(const protocol::Session& session) {
    try {
        return session.position();
    } catch (const std::invalid_argument&) {
        return std::nullopt;
    }
}

/// Returns whether the command was understood and carried out.
bool execute_checked(protocol::Session& session, const protocol::command::Any& any) {
    const std::optional<Position> before = position_if_started(session);
    const std::string output = session.execute(any);
    for (const std::string& line : test::lines_of(output)) {
        require(line == protocol::printable(line), "a reply is printable: " + line);
    }
    require(output.empty() || output.ends_with('\n'), "a reply is a whole line");

    const test::Lines replies = test::replies_in(output);
    require(replies.size() <= 1, "a command gets one reply at most: " + output);
    const std::string reply = replies.empty() ? "" : replies.front();
    if (reply.starts_with("ERROR ") || reply.starts_with("UNKNOWN ")) {
        require(
            !protocol::command::is_one_of<protocol::command::Info, protocol::command::BadInfo>(any),
            "INFO gets no reply");
        require(position_if_started(session) == before, "a refusal changes nothing: " + reply);
        return false;
    }
    const auto* const board = std::get_if<protocol::command::Board>(&any);
    if (protocol::command::is_one_of<protocol::command::Begin, protocol::command::Turn>(any) ||
        (board != nullptr && board->asks_for_move)) {
        const Point move = protocol::parse_point(reply);
        require(session.position().at(move) != Stone::none, "the move is on the board");
        require(board != nullptr || before->is_free(move), "the move was free");
    }
    return true;
}

}  // namespace

bool protocol(std::string_view bytes) {
    Settings settings;
    settings.memory_bytes = fuzzed_memory;
    protocol::Session session{settings};
    execute_checked(
        session, protocol::command::Info{protocol::command::InfoKey::max_node, fuzzed_positions});

    std::stringbuf input{std::string{bytes}};
    protocol::LineReader lines{input};
    protocol::CommandParser parser;
    bool was_all_accepted = true;
    int searches = 0;
    for (auto line = lines.next(); line && searches < most_searches; line = lines.next()) {
        require(line->size() <= protocol::max_line_length + 1, "a line is bounded");
        for (protocol::command::Any& any : parser.feed(*line)) {
            rein_in(any);
            searches += protocol::command::asks_for_move(any) ? 1 : 0;
            was_all_accepted &= execute_checked(session, any);
        }
    }
    return was_all_accepted;
}

}  // namespace zeno::fuzz
