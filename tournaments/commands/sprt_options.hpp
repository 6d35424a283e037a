#pragma once

#include <optional>

#include "protocol/support/options.hpp"
#include "tournaments/statistics/sprt.hpp"

namespace zeno::tournaments {

/// `--sprt`, `--alpha` and `--beta`.
void add_sprt_options(protocol::Options& options);
[[nodiscard]] std::optional<Sprt> sprt_from(const protocol::Options& options);
[[nodiscard]] int exit_code_of(SprtVerdict verdict);

}  // namespace zeno::tournaments
