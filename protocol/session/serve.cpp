#include "protocol/session/serve.hpp"

#include <future>
#include <istream>
#include <ostream>
#include <thread>
#include <utility>

#include "protocol/input/command_parser.hpp"
#include "protocol/input/line_reader.hpp"
#include "protocol/session/inbox.hpp"

namespace zeno::protocol {
namespace {

/// A script's lines come together, and a manager's END or "move now" comes after a pause.
constexpr std::chrono::milliseconds manager_pause{100};
/// A script's writer gets this long to close its pipe.
constexpr std::chrono::milliseconds closing_time{200};

/// Whether the input proves to be a script before the pending requests are answered.
bool proves_scripted(Inbox& inbox, const std::function<bool()>& is_scripted) {
    constexpr std::chrono::milliseconds interval{5};
    const Clock::time_point deadline = Clock::now() + closing_time;
    while (!is_scripted()) {
        if (!inbox.has_request() || Clock::now() >= deadline) {
            return false;
        }
        std::this_thread::sleep_for(interval);
    }
    return true;
}

void read_commands(std::streambuf& input, Inbox& inbox, const std::function<bool()>& is_scripted) {
    LineReader lines{input};
    CommandParser parser;
    Clock::time_point idle_since = Clock::now();
    for (; const std::optional<std::string> line = lines.next(); idle_since = Clock::now()) {
        const Clock::time_point read_at = Clock::now();
        const bool after_pause = lines.had_to_wait() && read_at - idle_since > manager_pause;
        for (command::Any& next : parser.feed(*line)) {
            if (std::holds_alternative<command::End>(next)) {
                if (after_pause) {
                    inbox.abandon();
                } else if (!proves_scripted(inbox, is_scripted)) {
                    inbox.hurry_all();
                }
                return;
            }
            // In a script, a time limit of 0 is a setting for the requests after it.
            if (std::holds_alternative<command::Stop>(next) ||
                (command::leaves_no_time(next) &&
                 (after_pause || !proves_scripted(inbox, is_scripted)))) {
                inbox.hurry_latest();
            }
            inbox.post(std::move(next), read_at);
        }
    }
}

void answer_commands(Session& session, Inbox& inbox, std::ostream& output,
                     const StreamHooks& hooks) {
    const auto send_now = [&](const std::string& lines) {
        if (!lines.empty() && !inbox.is_abandoned() && !(output << lines << std::flush)) {
            hooks.on_failed_write();
        }
    };
    while (const Inbox::Entry* entry = inbox.wait()) {
        const std::string reply =
            session.execute(entry->command, {entry->read_at, &entry->move_now, send_now});
        if (inbox.finish()) {
            send_now(reply);
        }
        if (const std::atomic<bool>* has_input = inbox.watch()) {
            session.ponder(*has_input);
        }
    }
}

}  // namespace

void serve(std::istream& input, std::ostream& output, Session& session, const StreamHooks& hooks) {
    Inbox inbox;
    std::future<void> worker =
        std::async(std::launch::async, [&] { answer_commands(session, inbox, output, hooks); });
    try {
        read_commands(*input.rdbuf(), inbox, hooks.is_scripted);
    } catch (const std::exception&) {
        // Input that cannot be read has ended, and the worker must still be released.
    }
    inbox.close();
    worker.get();
}

}  // namespace zeno::protocol
