#include "tournaments/play/brain_client.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <limits>
#include <utility>

#include "protocol/files/text_file.hpp"
#include "protocol/text/fields.hpp"

namespace zeno::tournaments {
namespace {

constexpr Milliseconds unlimited_time_left{std::numeric_limits<std::int32_t>::max()};
constexpr Milliseconds handshake_interval{20};
/// An `ERROR` before the first `OK` may be meant for `ABOUT`, so `OK` still gets this long.
constexpr Milliseconds wait_after_refusal{1000};
/// More stray lines than this are noise, not an attempt at a move.
constexpr int max_garbled_replies = 100;

bool begins_with(std::string_view line, std::string_view lower_case_word) {
    return protocol::lowered(line.substr(0, lower_case_word.size())) == lower_case_word;
}

bool is_remark(std::string_view line) {
    return begins_with(line, "message") || begins_with(line, "debug");
}

bool is_about_reply(std::string_view line) {
    return line.find("=\"") != std::string_view::npos;
}

std::optional<Point> move_in(std::string_view line) {
    const std::vector<int> numbers = protocol::integers_in(line);
    if (numbers.size() != 2 || line.find(',') == std::string_view::npos) {
        return std::nullopt;
    }
    return Point{numbers[0], numbers[1]};
}

}  // namespace

BrainClient::BrainClient(const Player& player, const MatchContext& context)
    : player_(player), context_(context), needs_handshake_(player.handshake) {}

BrainClient::~BrainClient() {
    quit();
}

void BrainClient::quit() {
    if (process_) {
        process_->quit();
        process_.reset();
    }
}

void BrainClient::discard() {
    if (process_) {
        usage_.peak_memory = process_->peak_memory();
        process_.reset();
    }
}

void BrainClient::start_game(int number) {
    knows_board_ = false;
    if (!try_another_game(number)) {
        quit();
        process_ = std::make_unique<BrainProcess>(player_, context_);
        process_->set_game(number);
        send_start("ABOUT\n");  // Not waited for by itself: a brain need not know the command.
    }
    send_settings();
}

// A brain need not last for more than one game, so a failure here costs it only a new process.
bool BrainClient::try_another_game(int number) {
    if (!process_ || context_.settings.fresh_processes) {
        return false;
    }
    try {
        process_->set_game(number);
        wait_until_listening();
        send_start("");
        return true;
    } catch (const Fault&) {
        process_.reset();
        return false;
    }
}

void BrainClient::send_start(std::string_view preface) {
    const Size size = context_.settings.size;
    process_->send(size.width == size.height
                       ? fmt::format("{}START {}\n", preface, size.width)
                       : fmt::format("{}RECTSTART {},{}\n", preface, size.width, size.height));
    const Milliseconds allowed = context_.settings.tolerances.startup;
    Clock::time_point deadline = Clock::now() + allowed;
    std::string refusal;
    while (const std::optional<std::string_view> line = process_->next_line(deadline)) {
        if (protocol::lowered(*line) == "ok") {
            return;
        }
        if (begins_with(*line, "error")) {
            refusal = quoted_line(*line);
            deadline = std::min(deadline, Clock::now() + wait_after_refusal);
        }
        needs_handshake_ |= protocol::lowered(*line).find("name=\"rapfi") != std::string_view::npos;
    }
    throw refusal.empty()
        ? Fault{Reason::stall, fmt::format("did not answer START within {} ms", allowed.count())}
        : Fault{Reason::illegal, "refused the board with " + refusal};
}

void BrainClient::send_settings() {
    std::string lines = fmt::format(
        "INFO rule {}\nINFO timeout_turn {}\nINFO timeout_match {}\nINFO max_memory {}\n"
        "INFO game_type 1\n",
        static_cast<int>(context_.settings.rule), player_.turn_time.count(),
        player_.match_time.count(), player_.memory_mb << 20);
    if (player_.nodes > 0) {
        lines += fmt::format("INFO max_node {}\n", player_.nodes);
    }
    for (const std::string& setting : player_.info) {
        lines += "INFO " + setting + '\n';
    }
    process_->send(lines);
}

// Rapfi prints its move before it listens again, and drops what comes in between. A fixed pause
// would be too short on a busy machine, so a harmless question is repeated until it is answered.
void BrainClient::wait_until_listening() {
    if (!needs_handshake_) {
        return;
    }
    const Clock::time_point deadline = Clock::now() + context_.settings.tolerances.startup;
    for (Milliseconds wait = handshake_interval; Clock::now() < deadline; wait *= 2) {
        process_->send("ABOUT\n");
        const Clock::time_point retry = std::min(Clock::now() + wait, deadline);
        while (const std::optional<std::string_view> line = process_->next_line(retry)) {
            if (!is_remark(*line)) {
                return;
            }
        }
    }
    throw Fault{Reason::stall, "stopped listening"};
}

BrainClient::Reply BrainClient::request_move(std::span<const Point> moves) {
    std::optional<Point> move;
    const Milliseconds time = ask(request_text(moves), [&](std::string_view line) {
        move = move_in(line);
        return move.has_value();
    });
    knows_board_ = true;
    return {move.value(), time};
}

BrainClient::Swap2Reply BrainClient::request_swap2(std::span<const Point> moves) {
    std::string request = "SWAP2BOARD\n";
    for (const Point move : moves) {
        request += fmt::format("{},{}\n", move.x, move.y);
    }
    std::vector<int> numbers;
    const Milliseconds time = ask(request + "DONE\n", [&](std::string_view line) {
        if (begins_with(line, "unknown") &&
            protocol::lowered(line).find("swap2") != std::string::npos) {
            throw Fault{Reason::illegal, "does not know Swap2: " + quoted_line(line)};
        }
        numbers = protocol::integers_in(line);
        return protocol::lowered(line) == "swap" || (!numbers.empty() && numbers.size() % 2 == 0);
    });
    Swap2Reply reply{{}, time};
    for (std::size_t i = 0; i < numbers.size(); i += 2) {
        reply.moves.push_back({numbers[i], numbers[i + 1]});
    }
    return reply;
}

Milliseconds BrainClient::ask(std::string_view request, const AnswerTest& is_answer) {
    using std::chrono::duration_cast;
    wait_until_listening();
    const Milliseconds time_left =
        player_.match_time == Milliseconds::zero()
            ? unlimited_time_left
            : player_.match_time - std::chrono::ceil<Milliseconds>(usage_.time);
    const std::string lines =
        fmt::format("INFO time_left {}\n{}", std::max(time_left, {}).count(), request);
    const Milliseconds allowed = std::min(player_.turn_time, time_left);
    const Tolerances& tolerances = context_.settings.tolerances;

    const Clock::time_point asked = Clock::now();
    process_->send(lines);
    await_answer(asked + allowed + tolerances.overrun + tolerances.stall, is_answer);
    const auto taken =
        duration_cast<std::chrono::microseconds>(std::max(process_->arrival(), asked) - asked);
    usage_.add_move(taken, player_.turn_time);
    if (taken > allowed + tolerances.overrun) {
        throw Fault{Reason::time,
                    fmt::format("took {} ms with {} ms allowed",
                                duration_cast<Milliseconds>(taken).count(), allowed.count())};
    }
    return duration_cast<Milliseconds>(taken);
}

std::string BrainClient::request_text(std::span<const Point> moves) const {
    if (moves.empty()) {
        return "BEGIN\n";
    }
    if (knows_board_ || moves.size() == 1) {
        return fmt::format("TURN {},{}\n", moves.back().x, moves.back().y);
    }
    std::string text = "BOARD\n";
    for (std::size_t i = 0; i < moves.size(); ++i) {
        const bool is_own = (moves.size() - i) % 2 == 0;
        fmt::format_to(std::back_inserter(text), "{},{},{}\n", moves[i].x, moves[i].y,
                       is_own ? 1 : 2);
    }
    return text + "DONE\n";
}

// A stray line does not end the wait: some brains complain of an INFO key that they do not know,
// or break a MESSAGE in two, and then play on.
void BrainClient::await_answer(Clock::time_point deadline, const AnswerTest& is_answer) {
    std::string stray;
    int stray_count = 0;
    while (const std::optional<std::string_view> line = process_->next_line(deadline)) {
        if (is_answer(*line)) {
            return;
        }
        if (!is_remark(*line) && !is_about_reply(*line)) {
            stray = *line;
            ++stray_count;
        }
    }
    if (stray_count > 0 && stray_count <= max_garbled_replies) {
        throw Fault{Reason::illegal,
                    fmt::format("answered {} instead of a move", quoted_line(stray))};
    }
    throw Fault{Reason::stall, "gave no move"};
}

void BrainClient::finish_game() {
    process_->check_memory();
}

Usage BrainClient::take_usage() {
    if (process_) {
        usage_.peak_memory = process_->peak_memory();
    }
    return std::exchange(usage_, {});
}

}  // namespace zeno::tournaments
