#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "core/engine.hpp"

namespace zeno::protocol {

// An engine's settings as people write them. Each refusal is an exception with the cause.

/// tapered, halving or squared.
[[nodiscard]] Allocation parse_allocation(std::string_view text);
[[nodiscard]] std::string_view allocation_name(Allocation allocation);

/// Sets `tunables()` from `name=value`, or from several of them split by commas.
void apply_tuning(Tuning& tuning, std::string_view assignments);

[[nodiscard]] std::shared_ptr<const Weights> load_weights(const std::filesystem::path& file);

}  // namespace zeno::protocol
