#pragma once

#include <string>

#include "brain/review/review.hpp"

namespace zeno::brain {

/// One self-contained page: the board, a graph of Black's chances, and the list of moves.
[[nodiscard]] std::string review_page(const Review& review, protocol::Rows rows);

}  // namespace zeno::brain
