#include "protocol/session/inbox.hpp"

#include <algorithm>
#include <utility>

namespace zeno::protocol {

void Inbox::post(command::Any command, Clock::time_point read_at) {
    std::unique_lock lock{mutex_};
    if (entries_.size() == capacity) {
        changed_.wait(lock, [&] { return entries_.size() <= capacity / 2; });
    }
    Entry& entry = entries_.emplace_back();
    entry.command = std::move(command);
    entry.read_at = read_at;
    has_input_ = true;
    changed_.notify_all();
}

void Inbox::hurry_latest() {
    const std::lock_guard lock{mutex_};
    const auto latest = std::find_if(entries_.rbegin(), entries_.rend(), [](const Entry& entry) {
        return command::asks_for_move(entry.command);
    });
    if (latest != entries_.rend()) {
        latest->move_now = true;
    }
}

bool Inbox::has_request() {
    const std::lock_guard lock{mutex_};
    return std::ranges::any_of(entries_, command::asks_for_move, &Entry::command);
}

void Inbox::hurry_all() {
    const std::lock_guard lock{mutex_};
    stop_all_requests();
}

void Inbox::close() {
    const std::lock_guard lock{mutex_};
    is_closed_ = true;
    has_input_ = true;
    changed_.notify_all();
}

void Inbox::abandon() {
    const std::lock_guard lock{mutex_};
    is_closed_ = true;
    has_input_ = true;
    is_abandoned_ = true;
    stop_all_requests();
    changed_.notify_all();
}

const Inbox::Entry* Inbox::wait() {
    std::unique_lock lock{mutex_};
    changed_.wait(lock, [&] { return is_closed_ || !entries_.empty(); });
    return is_abandoned_ || entries_.empty() ? nullptr : &entries_.front();
}

bool Inbox::finish() {
    const std::lock_guard lock{mutex_};
    entries_.pop_front();
    if (entries_.size() == capacity / 2) {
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
    has_input_ = is_closed_ || !entries_.empty();
    return has_input_ ? nullptr : &has_input_;
}

void Inbox::stop_all_requests() {
    for (Entry& entry : entries_) {
        entry.move_now = true;
    }
}

}  // namespace zeno::protocol
