#pragma once

#include <string>

#include "brain/review/review.hpp"

namespace zeno::brain {

/// Such as "mistake" or "allows a forced win"; empty for a sound move.
[[nodiscard]] std::string move_remark(const ReviewedMove& move);
[[nodiscard]] std::string move_rating_text(const MoveReport& move);
/// "Ann (Black) against Bob (White), renju on 15x15".
[[nodiscard]] std::string review_title(const Review& review);
/// How the game ended, and how many mistakes each side made.
[[nodiscard]] std::string review_conclusion(const Review& review);

/// The title, a row for each move, and the conclusion.
[[nodiscard]] std::string review_text(const Review& review);

}  // namespace zeno::brain
