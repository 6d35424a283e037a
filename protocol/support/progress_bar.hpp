#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

namespace zeno::protocol {

/// Progress on standard error: a bar redrawn in place on a terminal, and otherwise a plain line
/// every few seconds. Calls must not overlap.
class ProgressBar {
public:
    /// `unit` is a plural such as "games". Work done in an earlier run is left out of the pace.
    ProgressBar(std::string unit, std::uint64_t total, std::uint64_t done_before = 0);
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar();

    /// Whether `update` would draw now, for callers whose status is costly to work out.
    [[nodiscard]] bool is_due() const;
    /// May be called at any rate: it draws only when it is due, or when all is done.
    void update(std::uint64_t done, std::string_view status = {});
    /// Draws now, due or not.
    void draw(std::uint64_t done, std::string_view status = {});
    [[nodiscard]] bool is_on_terminal() const { return columns_ > 0; }
    /// Prints a line that stays, above the bar.
    void note(std::string_view line);
    /// Takes the bar off the terminal, so that other output can follow.
    void erase();

private:
    using Time = std::chrono::steady_clock::time_point;

    [[nodiscard]] std::string time_left(std::uint64_t done) const;

    std::string unit_;
    std::uint64_t total_;
    std::uint64_t done_before_;
    int columns_;  ///< Zero without a terminal.
    Time started_ = std::chrono::steady_clock::now();
    Time next_draw_ = started_;
    std::string shown_;
};

}  // namespace zeno::protocol
