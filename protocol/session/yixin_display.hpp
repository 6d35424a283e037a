#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "core/search/report.hpp"

namespace zeno::protocol {

/// The points whose names are those on Yixin-Board's screen. Its pairs are row,column, and it
/// counts rows from the bottom.
[[nodiscard]] std::vector<Point> as_yixin_shows(std::vector<Point> moves, Size size);

/// The REALTIME lines of one search, with which Yixin-Board marks moves on its board.
class RealtimeMarks {
public:
    /// The GUI redraws its board for each line, so updates must be rare.
    static constexpr std::chrono::milliseconds interval{250};

    explicit RealtimeMarks(Size size) : size_(size) {}

    /// The lines for what has changed since the last report.
    [[nodiscard]] std::string update(const Report& report);

private:
    Size size_;
    std::vector<Point> leaders_;
    std::vector<Point> losers_;
};

}  // namespace zeno::protocol
