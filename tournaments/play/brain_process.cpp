#include "tournaments/play/brain_process.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <thread>
#include <utility>

#include "protocol/files/text_file.hpp"
#include "protocol/text/fields.hpp"

namespace zeno::tournaments {
namespace {

/// How often a wait looks at the stop flag and at the brain's memory.
constexpr Milliseconds watch_interval{50};
constexpr Milliseconds time_to_quit{500};
/// From closing its pipes to having an exit code, which on a busy machine is a wait for a core.
constexpr Milliseconds time_to_die{5000};
constexpr Milliseconds time_for_own_signal{200};
constexpr std::size_t max_line_bytes = 1 << 20;
constexpr std::size_t max_reply_bytes = 16 << 20;
constexpr std::size_t kept_error_bytes = 1 << 12;

}  // namespace

std::string quoted_line(std::string_view line) {
    constexpr std::size_t longest = 160;
    return fmt::format("\"{}\"", protocol::printable(line.substr(0, longest)));
}

BrainProcess::BrainProcess(const Player& player, const MatchContext& context)
    : player_(player), context_(context), process_(player.launch) {}

void BrainProcess::send(std::string_view lines) {
    context_.log.write(game_, player_.name, TrafficLog::Direction::sent, lines);
    bytes_since_send_ = 0;
    std::string text;
    for (const char c : lines) {
        text += c == '\n' ? std::string_view{"\r\n"} : std::string_view{&c, 1};
    }
    if (std::exchange(is_suspended_, false)) {
        process_.set_suspended(false);
    }
    process_.write(text);
}

void BrainProcess::suspend() {
    if (!std::exchange(is_suspended_, true)) {
        process_.set_suspended(true);
    }
}

std::optional<std::string_view> BrainProcess::next_line(Clock::time_point deadline) {
    // The last poll comes after the deadline: a reply that is there counts, however late we are.
    for (;;) {
        if (const std::optional<std::string_view> line = take_line()) {
            context_.log.write(game_, player_.name, TrafficLog::Direction::received, *line);
            return line;
        }
        if (context_.stop) {
            throw Abandoned{};
        }
        if (ended_) {
            report_crash();
        }
        if (last_poll_ >= deadline) {
            return std::nullopt;
        }
        last_poll_ = Clock::now();
        if (last_poll_ >= next_measurement_) {
            measure_memory();
        }
        receive(
            std::clamp(std::chrono::ceil<Milliseconds>(deadline - last_poll_), {}, watch_interval));
    }
}

std::optional<std::string_view> BrainProcess::take_line() {
    for (;;) {
        const std::string_view rest = std::string_view{received_}.substr(taken_);
        const auto* const end =
            std::ranges::find_if(rest, [](char c) { return c == '\n' || c == '\r'; });
        if (end == rest.end()) {
            return std::nullopt;
        }
        taken_ += end + 1 - rest.begin();
        if (const std::string_view line = protocol::trimmed({rest.begin(), end}); !line.empty()) {
            return line;
        }
    }
}

void BrainProcess::receive(Milliseconds timeout) {
    const ChildProcess::Output output = process_.read(timeout);
    arrival_ = std::min(Clock::now(), last_poll_ + timeout);
    received_.erase(0, taken_);
    taken_ = 0;
    received_ += output.out;
    bytes_since_send_ += output.out.size();
    ended_ = output.ended;
    note_errors(output.errors);
    if (received_.size() > max_line_bytes || bytes_since_send_ > max_reply_bytes) {
        throw Fault{Reason::stall, "flooded its output without a reply"};
    }
}

void BrainProcess::note_errors(std::string_view text) {
    if (!text.empty()) {
        context_.log.write(game_, player_.name, TrafficLog::Direction::errors, text);
        last_errors_ += text;
        last_errors_.erase(0,
                           last_errors_.size() - std::min(last_errors_.size(), kept_error_bytes));
    }
}

void BrainProcess::check_memory() {
    if (!std::exchange(was_checked_, true) || player_.memory_mb > 0 ||
        Clock::now() >= next_measurement_) {
        measure_memory();
    }
}

void BrainProcess::measure_memory() {
    next_measurement_ = Clock::now() + watch_interval;
    peak_memory_ = std::max(peak_memory_, process_.peak_memory());
    const std::uint64_t allowed_mb = player_.memory_mb + context_.settings.tolerances.memory_mb;
    if (player_.memory_mb > 0 && peak_memory_ > allowed_mb << 20) {
        throw Fault{Reason::memory,
                    fmt::format("used {:.1f} MB of {} MB",
                                static_cast<double>(peak_memory_) / 0x1p20, player_.memory_mb)};
    }
}

void BrainProcess::report_crash() {
    const std::optional<ChildProcess::Ending> ending = process_.wait_for_end(time_to_die);
    if (ending && ending->was_told_to) {
        // A job scheduler signals every process of a job, and our own turn may be about to come.
        std::this_thread::sleep_for(time_for_own_signal);
    }
    if (context_.stop) {
        throw Abandoned{};
    }
    note_errors(process_.read({}).errors);
    std::string detail = ending ? ending->description : "closed its output";
    if (const std::vector<protocol::TextLine> lines = protocol::text_lines(last_errors_);
        !lines.empty()) {
        detail += " after " + quoted_line(lines.back().text);
    }
    throw Fault{Reason::crash, detail};
}

void BrainProcess::quit() {
    send("END\n");
    process_.wait_for_end(context_.stop ? watch_interval : time_to_quit);
}

}  // namespace zeno::tournaments
