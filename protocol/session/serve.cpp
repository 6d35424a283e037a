#include "protocol/session/serve.hpp"

#include <future>
#include <istream>
#include <ostream>
#include <utility>

#include "protocol/input/command_parser.hpp"
#include "protocol/input/line_reader.hpp"
#include "protocol/session/inbox.hpp"
#include "protocol/session/session.hpp"

namespace zeno::protocol {
namespace {

/// A script's END comes with its requests, and it wants their answers. A manager's comes after a
/// pause, and then the protocol allows no further output.
constexpr std::chrono::milliseconds manager_pause{100};
/// What a script's last requests get in all, so that short searches run to their own limits.
constexpr std::chrono::milliseconds script_grace{50};

struct Ending {
    bool by_command = false;
    bool after_pause = false;
};

Ending read_commands(std::streambuf& input, Inbox& inbox) {
    LineReader lines{input};
    CommandParser parser;
    for (;;) {
        const Clock::time_point idle_since = Clock::now();
        const std::optional<std::string> line = lines.next();
        const Clock::time_point read_at = Clock::now();
        const bool after_pause = lines.had_to_wait() && read_at - idle_since > manager_pause;
        if (!line) {
            return {.by_command = false, .after_pause = after_pause};
        }
        for (command::Any& next : parser.feed(*line)) {
            if (std::holds_alternative<command::End>(next)) {
                return {.by_command = true, .after_pause = after_pause};
            }
            if (command::means_move_now(next)) {
                inbox.hurry_latest();
            }
            inbox.post(std::move(next), read_at);
        }
    }
}

void answer_commands(Session& session, Inbox& inbox, std::ostream& output) {
    const auto remark = [&](const std::string& lines) {
        if (!inbox.is_abandoned()) {
            output << lines << std::flush;
        }
    };
    while (const Inbox::Letter* letter = inbox.wait()) {
        const std::string reply =
            session.execute(letter->command, {letter->read_at, &letter->move_now, remark});
        if (inbox.finish() && !reply.empty()) {
            output << reply << std::flush;
        }
        if (const std::atomic<bool>* has_news = inbox.watch()) {
            session.ponder(*has_news);
        }
    }
}

}  // namespace

void serve(std::istream& input, std::ostream& output, const Settings& defaults,
           const Style& style) {
    Session session{defaults, style};
    Inbox inbox;
    std::future<void> worker =
        std::async(std::launch::async, [&] { answer_commands(session, inbox, output); });
    Ending ending;
    try {
        ending = read_commands(*input.rdbuf(), inbox);
    } catch (const std::exception&) {
        // Input that cannot be read has ended, and the worker must still be released.
    }

    if (ending.by_command && ending.after_pause) {
        inbox.abandon();
    } else {
        inbox.close();
        worker.wait_for(ending.after_pause ? std::chrono::milliseconds::zero() : script_grace);
        inbox.hurry_all();
    }
    worker.get();
}

}  // namespace zeno::protocol
