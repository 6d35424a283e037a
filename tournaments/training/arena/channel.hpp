#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>
#include <utility>

namespace zeno::tournaments {

/// Carries items from some threads to others, in order.
template <typename Item>
class Channel {
public:
    void send(Item item) {
        const std::scoped_lock lock{mutex_};
        items_.push_back(std::move(item));
        changed_.notify_one();
    }

    /// Waits for an item. Returns nothing once the channel is closed.
    [[nodiscard]] std::optional<Item> receive() {
        std::unique_lock lock{mutex_};
        changed_.wait(lock, [this] { return is_closed_ || !items_.empty(); });
        if (is_closed_) {
            return std::nullopt;
        }
        Item item = std::move(items_.front());
        items_.pop_front();
        return item;
    }

    void close() {
        const std::scoped_lock lock{mutex_};
        is_closed_ = true;
        changed_.notify_all();
    }

private:
    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Item> items_;
    bool is_closed_ = false;
};

}  // namespace zeno::tournaments
