#include "brain/play/line_feed.hpp"

#include <condition_variable>
#include <mutex>
#include <utility>

#include "protocol/input/line_reader.hpp"

namespace zeno::brain {

struct LineFeed::Shared {
    void read_all(std::streambuf& input) {
        protocol::LineReader reader{input};
        for (bool goes_on = true; goes_on;) {
            std::optional<std::string> next;
            try {
                next = reader.next();
            } catch (const std::exception&) {
                // Input that cannot be read has ended.
            }
            goes_on = next.has_value();
            std::unique_lock lock{mutex};
            changed.wait(lock, [&] { return !line && !is_abandoned; });
            line = std::move(next);
            has_ended = !goes_on;
            changed.notify_all();
        }
    }

    std::mutex mutex;
    std::condition_variable changed;
    std::optional<std::string> line;
    bool has_ended = false;
    /// Blocks the thread for good, so that it does not end while the program exits.
    bool is_abandoned = false;
};

LineFeed::LineFeed(std::streambuf& input)
    : shared_(std::make_shared<Shared>()),
      reader_([shared = shared_, &input] { shared->read_all(input); }) {}

// Only a thread that cannot end may be detached. Under MinGW, detaching one that is just ending is
// the suspected cause of a crash at exit.
LineFeed::~LineFeed() {
    std::unique_lock lock{shared_->mutex};
    if (shared_->has_ended) {
        lock.unlock();
        reader_.join();
    } else {
        shared_->is_abandoned = true;
        reader_.detach();
    }
}

std::optional<std::string> LineFeed::peek(std::chrono::milliseconds wait) {
    std::unique_lock lock{shared_->mutex};
    shared_->changed.wait_for(lock, wait, [&] { return shared_->line || shared_->has_ended; });
    return shared_->line;
}

void LineFeed::pop() {
    const std::scoped_lock lock{shared_->mutex};
    shared_->line.reset();
    shared_->changed.notify_all();
}

bool LineFeed::has_ended() {
    const std::scoped_lock lock{shared_->mutex};
    return shared_->has_ended;
}

}  // namespace zeno::brain
