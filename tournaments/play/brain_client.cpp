#include "tournaments/play/brain_client.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <limits>
#include <utility>

#include "protocol/files/text_file.hpp"
#include "protocol/input/opening_steps.hpp"
#include "protocol/text/fields.hpp"
#include "tournaments/match/contents.hpp"
#include "tournaments/match/move_ratings.hpp"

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

std::chrono::microseconds time_since(Clock::time_point start, Clock::time_point end) {
    return std::chrono::duration_cast<std::chrono::microseconds>(std::max(start, end) - start);
}

bool is_remark(std::string_view line) {
    return begins_with(line, "message") || begins_with(line, "debug");
}

bool is_about_reply(std::string_view line) {
    return line.find("=\"") != std::string_view::npos;
}

/// These print their move before they listen again, and drop what comes in between.
bool is_known_to_drop_commands(std::string_view about) {
    const std::string text = protocol::lowered(about);
    return text.find("name=\"rapfi") != std::string::npos ||
           text.find("name=\"embryo") != std::string::npos;
}

/// Other complaints may be about an `INFO` key, and be followed by the reply.
void throw_if_unknown(std::string_view line, std::string_view command) {
    if ((begins_with(line, "unknown") || begins_with(line, "error")) &&
        protocol::lowered(line).find(command) != std::string::npos) {
        throw Fault{Reason::illegal, "refused the opening rule with " + quoted_line(line)};
    }
}

/// As in Piskvork, any text may follow the two numbers.
std::optional<Point> move_in(std::string_view line) {
    const std::size_t comma = line.find(',');
    if (comma == std::string_view::npos) {
        return std::nullopt;
    }
    const std::string_view rest = protocol::trimmed(line.substr(comma + 1));
    const std::vector<int> numbers = protocol::integers_in(fmt::format(
        "{},{}", line.substr(0, comma), rest.substr(0, rest.find_first_not_of("0123456789", 1))));
    return numbers.size() == 2 ? std::optional{Point{numbers[0], numbers[1]}} : std::nullopt;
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
    startup_time_ = overrun_ = {};
    if (!try_another_game(number)) {
        launch(number);
    }
    send_settings();
    suspend_if_set();
}

void BrainClient::launch(int number) {
    quit();
    require_same_program(player_);
    process_ = std::make_unique<BrainProcess>(player_, context_);
    process_->set_game(number);
    try {
        send_start("ABOUT\n");  // Not waited for by itself: a brain need not know the command.
    } catch (const Fault& fault) {
        if (fault.reason == Reason::memory) {
            throw;
        }
        process_.reset();
        throw std::runtime_error(fmt::format("{} cannot start in {}: it {}", player_.name,
                                             protocol::path_text(player_.launch.folder),
                                             fault.what()));
    }
}

void BrainClient::suspend_if_set() {
    if (context_.settings.suspend) {
        process_->suspend();
    }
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
    const Clock::time_point began = Clock::now();
    Clock::time_point deadline = began + allowed;
    std::string refusal;
    try {
        while (const std::optional<std::string_view> line = process_->next_line(deadline)) {
            if (protocol::lowered(*line) == "ok") {
                if (context_.settings.charge_startup) {
                    startup_time_ = time_since(began, process_->arrival());
                }
                return;
            }
            if (begins_with(*line, "error")) {
                refusal = quoted_line(*line);
                deadline = std::min(deadline, Clock::now() + wait_after_refusal);
            }
            needs_handshake_ |= is_known_to_drop_commands(*line);
        }
    } catch (const Fault&) {
        if (refusal.empty()) {  // Otherwise the brain's own words tell more.
            throw;
        }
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
    if (player_.increment > Milliseconds::zero()) {
        lines += fmt::format("INFO time_increment {}\n", player_.increment.count());
    }
    if (context_.settings.brain_folders) {
        const std::filesystem::path folder =
            absolute(context_.folder) /
            fmt::format("engine-{}", &player_ - context_.settings.players.data() + 1);
        create_directories(folder);
        lines += fmt::format("INFO folder {}\n", protocol::path_text(folder));
    }
    if (player_.nodes > 0) {
        lines += fmt::format("INFO max_node {}\n", player_.nodes);
    }
    for (const std::string& setting : player_.info) {
        lines += "INFO " + setting + '\n';
    }
    process_->send(lines);
}

// A fixed pause would be too short on a busy machine, so a harmless question is repeated until it
// is answered.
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
    constexpr std::string_view suggestion = "suggest ";
    std::optional<Point> move;
    std::optional<int> rating;
    const Milliseconds time = ask(request_text(moves), [&](std::string_view line) {
        if (begins_with(line, suggestion)) {
            if (const std::optional<Point> point = move_in(line.substr(suggestion.size()))) {
                process_->send(fmt::format("PLAY {},{}\n", point->x, point->y));
            }
        } else if (const auto said = is_remark(line) ? rating_in(line) : std::nullopt) {
            rating = said;
        }
        move = move_in(line);
        return move.has_value();
    });
    knows_board_ = true;
    return {move.value(), time, rating};
}

BrainClient::Swap2Reply BrainClient::request_swap2(std::span<const Point> moves) {
    std::string request = "SWAP2BOARD\n";
    for (const Point move : moves) {
        request += fmt::format("{},{}\n", move.x, move.y);
    }
    std::vector<int> numbers;
    const Milliseconds time = ask(request + "DONE\n", [&](std::string_view line) {
        throw_if_unknown(line, "swap2");
        numbers = protocol::integers_in(line);
        return protocol::lowered(line) == "swap" || (!numbers.empty() && numbers.size() % 2 == 0);
    });
    Swap2Reply reply{{}, time};
    for (std::size_t i = 0; i < numbers.size(); i += 2) {
        reply.moves.push_back({numbers[i], numbers[i + 1]});
    }
    return reply;
}

Milliseconds BrainClient::request_step(Opening& opening) {
    const int step = opening.step_index();
    const std::string command = fmt::format("yx{}", opening.rule().keyword);
    return ask(protocol::step_request(opening), [&](std::string_view line) {
        throw_if_unknown(line, command);
        return protocol::apply_step_reply(opening, step, line);
    });
}

Milliseconds BrainClient::time_left() const {
    if (player_.match_time == Milliseconds::zero()) {
        return unlimited_time_left;
    }
    const Milliseconds increments = player_.increment * static_cast<std::int64_t>(usage_.moves + 1);
    const auto used = std::chrono::ceil<Milliseconds>(usage_.time + startup_time_);
    return std::min(player_.match_time + increments - used, unlimited_time_left);
}

Milliseconds BrainClient::ask(std::string_view request, const AnswerTest& is_answer) {
    using std::chrono::duration_cast;
    wait_until_listening();
    const Milliseconds left = time_left();
    const Milliseconds allowed = std::clamp(left, {}, player_.turn_time);
    const Tolerances& tolerances = context_.settings.tolerances;
    overrun_ = std::max<std::chrono::microseconds>(overrun_, -left);  // After a slow start-up.

    const Clock::time_point asked = Clock::now();
    process_->send(fmt::format("INFO time_left {}\n{}", std::max(left, {}).count(), request));
    await_answer(asked + allowed + tolerances.overrun + tolerances.stall, is_answer);
    const std::chrono::microseconds taken = time_since(asked, process_->arrival());
    suspend_if_set();
    usage_.add_move(taken, player_.turn_time);
    overrun_ += std::max(taken - allowed, {});
    if (overrun_ > tolerances.overrun) {
        throw Fault{Reason::time,
                    fmt::format("took {} ms with {} ms allowed, and is {} ms over in this game",
                                duration_cast<Milliseconds>(taken).count(), allowed.count(),
                                duration_cast<Milliseconds>(overrun_).count())};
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
