#include "core/rating/weights.hpp"

#include <algorithm>
#include <boost/crc.hpp>
#include <boost/endian/conversion.hpp>
#include <limits>
#include <stdexcept>
#include <string>
#include <string_view>

#include "core/network/layers.hpp"
#include "core/rating/built_in_files.hpp"

namespace zeno {
namespace {

constexpr std::string_view linear_magic = "ZENOLINW";
constexpr std::string_view network_magic = "ZENONETW";
constexpr std::uint32_t weights_version = 1;
constexpr std::size_t weights_header_bytes = 16;
constexpr std::size_t rule_set_count = 4;
static_assert(sizeof(CodeWeights) == 6, "a file's size is taken from the structs");

std::uint32_t crc32(std::span<const std::byte> bytes) {
    boost::crc_32_type crc;
    crc.process_bytes(bytes.data(), bytes.size());
    return crc.checksum();
}

/// Cuts a little-endian number off the front.
template <typename Number>
Number take_number(std::span<const std::byte>& bytes) {
    const auto value =
        boost::endian::endian_load<Number, sizeof(Number), boost::endian::order::little>(
            reinterpret_cast<const unsigned char*>(bytes.data()));
    bytes = bytes.subspan(sizeof(Number));
    return value;
}

template <typename Number>
Number take_weight(std::span<const std::byte>& bytes, int limit) {
    const auto weight = take_number<Number>(bytes);
    if (weight < -limit || weight > limit) {
        throw std::invalid_argument("the weights file has a weight out of range");
    }
    return weight;
}

template <typename Number, std::size_t Count>
void take_weights(std::span<const std::byte>& bytes, std::array<Number, Count>& weights,
                  int limit) {
    std::ranges::generate(weights, [&] { return take_weight<Number>(bytes, limit); });
}

bool has_magic(std::span<const std::byte> file, std::string_view magic) {
    return file.size() >= weights_header_bytes &&
           std::ranges::equal(file.first(magic.size()), std::as_bytes(std::span{magic}));
}

void take_header(std::span<const std::byte>& file, std::string_view magic, std::size_t body_bytes) {
    if (!has_magic(file, magic)) {
        throw std::invalid_argument("not a Zeno weights file");
    }
    file = file.subspan(magic.size());
    if (const auto version = take_number<std::uint32_t>(file); version != weights_version) {
        throw std::invalid_argument("the weights file has version " + std::to_string(version) +
                                    ", and this Zeno reads " + std::to_string(weights_version));
    }
    const auto checksum = take_number<std::uint32_t>(file);
    if (file.size() != body_bytes) {
        throw std::invalid_argument("the weights file is damaged: it has the wrong length");
    }
    if (checksum != crc32(file)) {
        throw std::invalid_argument("the weights file is damaged: its checksum is wrong");
    }
}

CodeWeights take_code_weights(std::span<const std::byte>& bytes) {
    return {take_weight<std::int16_t>(bytes, max_value_weight),
            take_weight<std::int16_t>(bytes, max_value_weight),
            take_weight<std::uint8_t>(bytes, max_policy_weight),
            take_weight<std::uint8_t>(bytes, max_policy_weight)};
}

std::vector<RuleWeights> read_linear(std::span<const std::byte> file) {
    take_header(file, linear_magic, rule_set_count * sizeof(RuleWeights));
    std::vector<RuleWeights> rules(rule_set_count);
    for (RuleWeights& rule : rules) {
        for (auto& codes : rule.codes) {
            std::ranges::generate(codes, [&] { return take_code_weights(file); });
        }
        for (auto& by_mover : rule.threats) {
            for (auto& row : by_mover) {
                std::ranges::generate(row, [&] { return take_number<std::int16_t>(file); });
            }
        }
    }
    return rules;
}

template <int Inputs, int Outputs>
void take_dense(std::span<const std::byte>& bytes, network::Dense<Inputs, Outputs>& layer) {
    for (auto& pair : layer.weights) {
        take_weights(bytes, pair, network::max_head_weight);
    }
    take_weights(bytes, layer.biases, network::max_head_bias);
}

std::shared_ptr<const std::vector<network::Layers>> read_network(std::span<const std::byte> file) {
    take_header(file, network_magic, network::variant_count * sizeof(network::Layers));
    auto variants = std::make_shared<std::vector<network::Layers>>(network::variant_count);
    for (network::Layers& layers : *variants) {
        for (network::InputRow& row : layers.rows) {
            take_weights(file, row.kept, network::max_row_weight);
            take_weights(file, row.sent, network::max_row_weight);
        }
        for (auto& by_distance : layers.message_kernel) {
            for (auto& kernel : by_distance) {
                take_weights(file, kernel, std::numeric_limits<std::int16_t>::max());
            }
        }
        take_dense(file, layers.first);
        take_dense(file, layers.second);
        take_dense(file, layers.outcomes);
        take_dense(file, layers.policy);
        // An empty board is taken to have no features without looking.
        layers.rows[0] = {};
    }
    return variants;
}

}  // namespace

Weights::Weights(std::span<const std::byte> file) {
    if (has_magic(file, network_magic)) {
        variants_ = read_network(file);
        rules_ = read_linear(built_in_linear_file());
    } else {
        rules_ = read_linear(file);
    }
}

std::shared_ptr<const Weights> Weights::built_in() {
    static const auto weights = std::make_shared<const Weights>(built_in_network_file());
    return weights;
}

const network::Layers* Weights::layers(Rule rule, Side mover) const {
    return variants_ ? &(*variants_)[network::variant_of(rule, mover)] : nullptr;
}

const RuleWeights& Weights::for_rule(Rule rule) const {
    constexpr std::array file_order{Rule::freestyle, Rule::standard, Rule::renju, Rule::caro};
    const Rule stored = is_caro(rule) ? Rule::caro : rule;
    return rules_[std::ranges::find(file_order, stored) - file_order.begin()];
}

}  // namespace zeno
