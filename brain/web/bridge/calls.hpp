#pragma once

#include "brain/web/bridge/bridge.hpp"
#include "brain/web/bridge/game_line.hpp"

namespace zeno::web {

// The referee.
[[nodiscard]] Json choices();
[[nodiscard]] Json view(const Json& call);

// Records.
[[nodiscard]] Json read_record(const Json& call, std::string_view bytes);
[[nodiscard]] Json read_link(const Json& call);
[[nodiscard]] Json write_record(const Json& call);

// Searches.
[[nodiscard]] Json decide(const Json& call, Chooser& chooser);
[[nodiscard]] Json analyse(const Json& call, Engine& engine);
[[nodiscard]] Json solve_problem(const Json& call, const Settings& settings);
[[nodiscard]] Json review(const Json& call, Engine& engine, const Progress& on_progress);
[[nodiscard]] Json bench(const Json& call);

}  // namespace zeno::web
