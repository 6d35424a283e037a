#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "core/player/chooser.hpp"

namespace zeno::web {

using Progress = std::function<void(int done, int total)>;

/// Answers the page's calls, which page/calls.ts describes. Each call brings its whole game, so
/// only the table lasts from one to the next.
class Bridge {
public:
    explicit Bridge(Progress on_progress);

    /// From JSON to JSON. A refusal is `{"error": cause}`. `file` has the bytes of a record to
    /// read.
    [[nodiscard]] std::string answer(std::string_view request, std::string_view file);

private:
    Progress on_progress_;
    Chooser chooser_;
};

}  // namespace zeno::web
