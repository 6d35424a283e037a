#pragma once

#include <cstddef>
#include <span>

namespace zeno {

// The bytes of core/rating/weights.bin and core/network/network.bin.
[[nodiscard]] std::span<const std::byte> built_in_linear_file();
[[nodiscard]] std::span<const std::byte> built_in_network_file();

}  // namespace zeno
