#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "core/player/best_moves.hpp"
#include "protocol/session/conditions.hpp"

namespace zeno::protocol {

/// The points whose names are those on Yixin-Board's screen. Its pairs are row,column, and it
/// counts rows from the bottom.
[[nodiscard]] std::vector<Point> as_yixin_shows(std::vector<Point> moves, Size size);

/// The lines of one search with which Yixin-Board marks moves and win rates on its board.
class YixinDisplay {
public:
    /// The GUI redraws its board for each line, so updates must be rare.
    static constexpr std::chrono::milliseconds interval{250};

    YixinDisplay(Size size, Detail detail) : size_(size), detail_(detail) {}

    /// The lines for what has changed since the last update. None unless they were asked for.
    [[nodiscard]] std::string update(const Analysis& analysis);

private:
    [[nodiscard]] std::string marks(const Report& report);
    [[nodiscard]] std::string win_rates(const Analysis& analysis);

    Size size_;
    Detail detail_;
    std::vector<Point> leaders_;
    std::vector<Point> losers_;
    int updates_ = 0;
};

}  // namespace zeno::protocol
