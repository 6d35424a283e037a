#pragma once

#include <string>

#include "brain/review/review.hpp"

namespace zeno::brain {

/// Such as "mistake" or "allows a forced win"; empty for a sound move.
[[nodiscard]] std::string move_remark(const ReviewedMove& move);
[[nodiscard]] std::string move_rating_text(const MoveReport& move);
/// "Ann (Black) against Bob (White), renju on 15x15".
[[nodiscard]] std::string review_title(const Review& review);
/// "The rule is renju, by the file's RU.", and the opening's name.
[[nodiscard]] std::string review_rule_text(const Review& review);
/// How the game ended, and how many mistakes each side made.
[[nodiscard]] std::string review_conclusion(const Review& review);

enum class ListedMoves : std::uint8_t { all, mistakes };

/// The title, the rule, a row for each listed move, and the conclusion.
[[nodiscard]] std::string review_text(const Review& review, protocol::Rows rows,
                                      ListedMoves listed = ListedMoves::all);

/// The record with each rating as a comment and each better line as a variation. `rows` names the
/// points in the comments.
[[nodiscard]] protocol::GameRecord annotated_record(const Review& review, protocol::Rows rows);

}  // namespace zeno::brain
