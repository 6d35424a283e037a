#include "core/rating/weights.hpp"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <string_view>

namespace zeno {
namespace {

constexpr std::string_view weights_magic = "ZENOLINW";
constexpr std::uint32_t weights_version = 1;
constexpr std::size_t weights_header_bytes = 16;
constexpr std::size_t rule_set_count = 4;
static_assert(sizeof(CodeWeights) == 6, "the file's size is taken from the structs");

// NOLINTNEXTLINE(modernize-avoid-c-arrays): only the generated list knows its length.
constexpr unsigned char built_in_file[] = {
#include "weights.inc"
};

std::uint32_t crc32(std::span<const std::byte> bytes) {
    constexpr auto remainders = [] {
        std::array<std::uint32_t, 256> table{};
        for (std::uint32_t byte = 0; byte < table.size(); ++byte) {
            table[byte] = byte;
            for (int bit = 0; bit < 8; ++bit) {
                table[byte] = (table[byte] >> 1) ^ ((table[byte] & 1) != 0 ? 0xEDB88320 : 0);
            }
        }
        return table;
    }();
    std::uint32_t crc = ~0U;
    for (const std::byte byte : bytes) {
        crc = remainders[(crc ^ std::to_integer<std::uint32_t>(byte)) & 0xFF] ^ (crc >> 8);
    }
    return ~crc;
}

/// Cuts a little-endian number off the front.
template <typename Number>
Number take_number(std::span<const std::byte>& bytes) {
    std::uint32_t value = 0;
    for (std::size_t i = 0; i < sizeof(Number); ++i) {
        value |= std::to_integer<std::uint32_t>(bytes[i]) << (8 * i);
    }
    bytes = bytes.subspan(sizeof(Number));
    return static_cast<Number>(value);
}

CodeWeights take_code_weights(std::span<const std::byte>& bytes) {
    const CodeWeights code{take_number<std::int16_t>(bytes), take_number<std::int16_t>(bytes),
                           take_number<std::uint8_t>(bytes), take_number<std::uint8_t>(bytes)};
    if (std::max(std::abs(code.value_to_move), std::abs(code.value_waiting)) > max_value_weight ||
        std::max(code.policy_to_move, code.policy_waiting) > max_policy_weight) {
        throw std::invalid_argument("the weights file has a weight out of range");
    }
    return code;
}

void take_header(std::span<const std::byte>& file) {
    if (file.size() < weights_header_bytes ||
        !std::ranges::equal(file.first(weights_magic.size()),
                            std::as_bytes(std::span{weights_magic}))) {
        throw std::invalid_argument("not a Zeno weights file");
    }
    file = file.subspan(weights_magic.size());
    if (const auto version = take_number<std::uint32_t>(file); version != weights_version) {
        throw std::invalid_argument("the weights file has version " + std::to_string(version) +
                                    ", and this Zeno reads " + std::to_string(weights_version));
    }
    const auto checksum = take_number<std::uint32_t>(file);
    if (file.size() != rule_set_count * sizeof(RuleWeights)) {
        throw std::invalid_argument("the weights file is damaged: it has the wrong length");
    }
    if (checksum != crc32(file)) {
        throw std::invalid_argument("the weights file is damaged: its checksum is wrong");
    }
}

}  // namespace

Weights::Weights(std::span<const std::byte> file) {
    take_header(file);
    rules_.resize(rule_set_count);
    for (RuleWeights& rule : rules_) {
        for (auto& codes : rule.codes) {
            std::ranges::generate(codes, [&] { return take_code_weights(file); });
        }
        for (auto& by_mover : rule.threats) {
            for (auto& row : by_mover) {
                std::ranges::generate(row, [&] { return take_number<std::int16_t>(file); });
            }
        }
    }
}

std::shared_ptr<const Weights> Weights::built_in() {
    static const auto weights =
        std::make_shared<const Weights>(std::as_bytes(std::span{built_in_file}));
    return weights;
}

const RuleWeights& Weights::for_rule(Rule rule) const {
    constexpr std::array file_order{Rule::freestyle, Rule::standard, Rule::renju, Rule::caro};
    const Rule stored = is_caro(rule) ? Rule::caro : rule;
    return rules_[std::ranges::find(file_order, stored) - file_order.begin()];
}

}  // namespace zeno
