#pragma once

#include <cstddef>
#include <span>

namespace zeno {

// The bytes of core/rating/weights.bin, and of network.bin and threats.bin in core/network/.
[[nodiscard]] std::span<const std::byte> built_in_linear_file();
[[nodiscard]] std::span<const std::byte> built_in_network_file();
[[nodiscard]] std::span<const std::byte> built_in_threat_file();

}  // namespace zeno
