#pragma once

#include <doctest/doctest.h>

#include <sstream>
#include <string>

#include "protocol/input/arguments.hpp"
#include "protocol/input/command_parser.hpp"
#include "protocol/input/line_reader.hpp"
#include "protocol/session/session.hpp"
#include "tests/support/protocol_lines.hpp"

namespace zeno::test {

using namespace protocol;

/// A session that is spoken to in text, without threads. Its searches are short and repeatable.
class Conversation {
public:
    explicit Conversation(const std::string& opening_lines = "START 15", Style style = {})
        : session_({}, std::move(style)) {
        say("INFO max_node 300\nINFO max_memory 16000000\n" + opening_lines);
    }

    /// The replies, without messages.
    Lines say(const std::string& text) {
        std::stringbuf input{text};
        LineReader reader{input};
        output_.clear();
        while (const std::optional<std::string> line = reader.next()) {
            for (const command::Any& command : parser_.feed(*line)) {
                output_ += session_.execute(command);
            }
        }
        return replies_in(output_);
    }

    std::string reply(const std::string& text) {
        const Lines replies = say(text);
        REQUIRE_MESSAGE(replies.size() == 1, output_);
        return replies.front();
    }

    Point move(const std::string& text) { return parse_point(reply(text)); }

    /// Returns whether it pondered. The search is told to stop from the start.
    bool ponders() {
        const std::uint64_t searched = engine().key();
        const std::atomic<bool> stop = true;
        session_.ponder(stop);
        return engine().key() != searched;
    }

    /// All that the last `say` brought, messages included.
    [[nodiscard]] const std::string& output() const { return output_; }
    [[nodiscard]] Position position() const { return session_.position(); }
    [[nodiscard]] const Engine& engine() const { return session_.engine(); }

private:
    CommandParser parser_;
    Session session_;
    std::string output_;
};

}  // namespace zeno::test
