#include "protocol/support/progress_bar.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iomanip>
#include <iostream>
#include <utility>

#include "protocol/support/terminal.hpp"

namespace zeno::protocol {
namespace {

constexpr std::uint64_t bar_cells = 16;
constexpr std::chrono::milliseconds bar_interval{100};
constexpr std::chrono::milliseconds line_interval{5000};

/// A line that wraps cannot be redrawn. No UTF-8 character is wider than its bytes are many.
std::string cut_to_width(std::string text, std::size_t width) {
    while (width < text.size() && (text[width] & 0xc0) == 0x80) {
        --width;
    }
    text.resize(std::min(width, text.size()));
    return text;
}

}  // namespace

ProgressBar::ProgressBar(std::string unit, std::uint64_t total, std::uint64_t done_before)
    : unit_(std::move(unit)),
      total_(total),
      done_before_(done_before),
      columns_(error_terminal_columns()) {}

ProgressBar::~ProgressBar() {
    erase();
}

bool ProgressBar::is_due() const {
    return std::chrono::steady_clock::now() >= next_draw_;
}

void ProgressBar::update(std::uint64_t done, std::string_view status) {
    if (is_due() || done >= total_) {
        draw(done, status);
    }
}

void ProgressBar::draw(std::uint64_t done, std::string_view status) {
    next_draw_ = std::chrono::steady_clock::now() + (columns_ > 0 ? bar_interval : line_interval);
    const std::string text = fmt::format("{}/{} {}{}{}{}", done, total_, unit_, time_left(done),
                                         status.empty() ? "" : "  ", status);
    if (columns_ == 0) {
        std::cerr << text + '\n';
        return;
    }
    const std::size_t filled = done >= total_ ? bar_cells : done * bar_cells / total_;
    std::string bar = fmt::format("[{:-<{}}] {}", std::string(filled, '#'), bar_cells, text);
    bar.resize(std::max(bar.size(), shown_.size()), ' ');
    shown_ = cut_to_width(bar, columns_ - 1);
    std::cerr << '\r' + shown_;
}

void ProgressBar::note(std::string_view line) {
    const std::string bar = shown_;
    erase();
    shown_ = bar;
    std::cerr << fmt::format("{}\n{}", line, bar);
}

void ProgressBar::erase() {
    if (!shown_.empty()) {
        std::cerr << '\r' << std::setw(static_cast<int>(shown_.size())) << "" << '\r';
        shown_.clear();
    }
}

std::string ProgressBar::time_left(std::uint64_t done) const {
    if (done <= done_before_ || done >= total_) {
        return {};
    }
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - started_;
    const auto seconds =
        static_cast<std::int64_t>(spent.count() * static_cast<double>(total_ - done) /
                                  static_cast<double>(done - done_before_));
    return fmt::format(", {}:{:02}:{:02} left", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

}  // namespace zeno::protocol
