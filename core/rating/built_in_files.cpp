#include "core/rating/built_in_files.hpp"

namespace zeno {
namespace {

constexpr const auto& linear_text =
#include "weights.inc"
    ;
constexpr const auto& network_text =
#include "network.inc"
    ;
constexpr const auto& threat_text =
#include "threats.inc"
    ;

}  // namespace

std::span<const std::byte> built_in_linear_file() {
    return std::as_bytes(std::span{linear_text}).first(sizeof linear_text - 1);
}

std::span<const std::byte> built_in_network_file() {
    return std::as_bytes(std::span{network_text}).first(sizeof network_text - 1);
}

std::span<const std::byte> built_in_threat_file() {
    return std::as_bytes(std::span{threat_text}).first(sizeof threat_text - 1);
}

}  // namespace zeno
