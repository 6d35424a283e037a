#include "protocol/session/inbox.hpp"

#include <algorithm>
#include <utility>

namespace zeno::protocol {

void Inbox::post(command::Any command, Clock::time_point read_at) {
    std::unique_lock lock{mutex_};
    if (letters_.size() == capacity) {
        changed_.wait(lock, [&] { return letters_.size() <= capacity / 2; });
    }
    Letter& letter = letters_.emplace_back();
    letter.command = std::move(command);
    letter.read_at = read_at;
    has_news_ = true;
    changed_.notify_all();
}

void Inbox::hurry_latest() {
    const std::lock_guard lock{mutex_};
    const auto latest = std::find_if(letters_.rbegin(), letters_.rend(), [](const Letter& letter) {
        return command::asks_for_move(letter.command);
    });
    if (latest != letters_.rend()) {
        latest->move_now = true;
    }
}

bool Inbox::has_request() {
    const std::lock_guard lock{mutex_};
    return std::ranges::any_of(letters_, command::asks_for_move, &Letter::command);
}

void Inbox::hurry_all() {
    const std::lock_guard lock{mutex_};
    raise_all_flags();
}

void Inbox::close() {
    const std::lock_guard lock{mutex_};
    is_closed_ = true;
    has_news_ = true;
    changed_.notify_all();
}

void Inbox::abandon() {
    const std::lock_guard lock{mutex_};
    is_closed_ = true;
    has_news_ = true;
    is_abandoned_ = true;
    raise_all_flags();
    changed_.notify_all();
}

const Inbox::Letter* Inbox::wait() {
    std::unique_lock lock{mutex_};
    changed_.wait(lock, [&] { return is_closed_ || !letters_.empty(); });
    return is_abandoned_ || letters_.empty() ? nullptr : &letters_.front();
}

bool Inbox::finish() {
    const std::lock_guard lock{mutex_};
    letters_.pop_front();
    if (letters_.size() == capacity / 2) {
        changed_.notify_all();
    }
    return !is_abandoned_;
}

bool Inbox::is_abandoned() {
    const std::lock_guard lock{mutex_};
    return is_abandoned_;
}

const std::atomic<bool>* Inbox::watch() {
    const std::lock_guard lock{mutex_};
    has_news_ = is_closed_ || !letters_.empty();
    return has_news_ ? nullptr : &has_news_;
}

void Inbox::raise_all_flags() {
    for (Letter& letter : letters_) {
        letter.move_now = true;
    }
}

}  // namespace zeno::protocol
