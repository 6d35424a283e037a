#pragma once

#include <string>

#include "tournaments/results/rating_list.hpp"
#include "tournaments/results/results_json.hpp"

namespace zeno::tournaments {

// One JSON object and a line ending. What is infinite or unknown is null.

[[nodiscard]] std::string summary_json(const Results& results);
[[nodiscard]] std::string rating_list_json(const RatingList& list);

}  // namespace zeno::tournaments
