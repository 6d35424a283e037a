#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <streambuf>
#include <string>
#include <thread>

namespace zeno::brain {

/// Reads lines on a thread of its own, so that a game goes on while nothing is typed. No portable
/// call ends a read, so an input that has not ended must last until the exit.
class LineFeed {
public:
    explicit LineFeed(std::streambuf& input);
    LineFeed(const LineFeed&) = delete;
    LineFeed& operator=(const LineFeed&) = delete;
    ~LineFeed();

    /// The next line, which stays until `pop`. Nothing if none comes in that time.
    [[nodiscard]] std::optional<std::string> peek(std::chrono::milliseconds wait);
    void pop();
    /// Whether the input has ended, and its last line is popped.
    [[nodiscard]] bool has_ended();

private:
    struct Shared;
    std::shared_ptr<Shared> shared_;
    std::thread reader_;
};

}  // namespace zeno::brain
