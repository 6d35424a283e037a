#include "core/rating/weights.hpp"

#include <algorithm>
#include <boost/crc.hpp>
#include <boost/endian/conversion.hpp>
#include <stdexcept>
#include <string>
#include <string_view>

#include "core/network/layers.hpp"
#include "core/rating/built_in_files.hpp"

namespace zeno {
namespace {

constexpr std::string_view linear_magic = "ZENOLINW";
constexpr std::string_view network_magic = "ZENONETW";
constexpr std::uint32_t linear_version = 1;
constexpr std::uint32_t network_version = 3;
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

bool has_magic(std::span<const std::byte> file, std::string_view magic) {
    return file.size() >= weights_header_bytes &&
           std::ranges::equal(file.first(magic.size()), std::as_bytes(std::span{magic}));
}

struct WeightsFile {
    WeightsFile(std::span<const std::byte> file, std::string_view magic, std::uint32_t latest) {
        if (!has_magic(file, magic)) {
            throw std::invalid_argument("not a Zeno weights file");
        }
        body = file.subspan(magic.size());
        version = take_number<std::uint32_t>(body);
        checksum = take_number<std::uint32_t>(body);
        if (version < 1 || version > latest) {
            throw std::invalid_argument("the weights file has version " + std::to_string(version) +
                                        ", and this Zeno reads up to " + std::to_string(latest));
        }
    }

    void require_whole(std::size_t body_bytes) const {
        if (body.size() != body_bytes) {
            throw std::invalid_argument("the weights file is damaged: it has the wrong length");
        }
        if (checksum != crc32(body)) {
            throw std::invalid_argument("the weights file is damaged: its checksum is wrong");
        }
    }

    std::uint32_t version = 0;
    std::uint32_t checksum = 0;
    std::span<const std::byte> body;
};

CodeWeights take_code_weights(std::span<const std::byte>& bytes) {
    return {take_weight<std::int16_t>(bytes, max_value_weight),
            take_weight<std::int16_t>(bytes, max_value_weight),
            take_weight<std::uint8_t>(bytes, max_policy_weight),
            take_weight<std::uint8_t>(bytes, max_policy_weight)};
}

std::vector<RuleWeights> read_linear(WeightsFile checked) {
    checked.require_whole(rule_set_count * sizeof(RuleWeights));
    std::span<const std::byte> file = checked.body;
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

network::Architecture take_architecture(std::span<const std::byte>& bytes) {
    std::array<std::uint32_t, 3> numbers{};
    if (bytes.size() < sizeof numbers) {
        throw std::invalid_argument("the weights file is damaged: it has the wrong length");
    }
    std::ranges::generate(numbers, [&] { return take_number<std::uint32_t>(bytes); });
    const auto [channels, least_grades, blocks] = numbers;
    const auto groups = static_cast<int>(channels / network::group_channels);
    if (channels % network::group_channels != 0 || groups < 1 || groups > network::max_groups ||
        least_grades > network::max_least_grades || blocks > network::max_blocks) {
        throw std::invalid_argument("the weights file has an architecture that this Zeno lacks");
    }
    return {groups, static_cast<int>(least_grades), static_cast<int>(blocks)};
}

/// Of one variant.
std::size_t stored_bytes(network::Architecture architecture) {
    std::size_t bytes = 0;
    const auto count = [&](const auto& numbers, int /*limit*/) {
        bytes += std::span(numbers.data(), numbers.size()).size_bytes();
    };
    static_cast<void>(network::Layers{architecture, count});
    return bytes;
}

/// Makes every rating's uncertainty the usual one.
void clear_uncertainty(network::Layers& layers) {
    for (auto& pairs : layers.outcomes.weights) {
        std::fill_n(&pairs[2 * network::uncertainty_output], 2, 0);
    }
    layers.outcomes.biases[network::uncertainty_output] = 0;
}

std::shared_ptr<const std::vector<network::Layers>> read_network(WeightsFile file) {
    std::span<const std::byte> rest = file.body;
    const auto architecture = file.version == 1 ? network::Architecture{} : take_architecture(rest);
    auto variants = std::make_shared<std::vector<network::Layers>>();
    variants->reserve(network::variant_count);
    file.require_whole(file.body.size() - rest.size() +
                       network::variant_count * stored_bytes(architecture));
    const auto read = [&]<typename Numbers>(Numbers& numbers, int limit) {
        std::ranges::generate(
            numbers, [&] { return take_weight<typename Numbers::value_type>(rest, limit); });
    };
    for (int variant = 0; variant < network::variant_count; ++variant) {
        network::Layers& layers = variants->emplace_back(architecture, read);
        if (file.version < 3) {
            clear_uncertainty(layers);
        }
    }
    return variants;
}

}  // namespace

Weights::Weights(std::span<const std::byte> file) {
    if (has_magic(file, network_magic)) {
        const WeightsFile network{file, network_magic, network_version};
        variants_ = read_network(network);
        checksum_ = network.checksum;
        file = built_in_linear_file();
    }
    const WeightsFile linear{file, linear_magic, linear_version};
    rules_ = read_linear(linear);
    checksum_ ^= linear.checksum;
    const WeightsFile threats{built_in_threat_file(), network_magic, network_version};
    static const auto built_in_threats = read_network(threats);
    threat_variants_ = built_in_threats;
    threat_checksum_ = threats.checksum;
}

Weights Weights::with_threat_network(const Weights& other) const {
    if (!other.variants_) {
        throw std::invalid_argument("linear weights cannot serve as the threat network");
    }
    Weights joined = *this;
    joined.threat_variants_ = other.variants_;
    joined.threat_checksum_ = other.checksum_;
    return joined;
}

std::shared_ptr<const Weights> Weights::built_in() {
    static const auto weights = std::make_shared<const Weights>(built_in_network_file());
    return weights;
}

const network::Layers* Weights::layers(Rule rule, Side mover) const {
    return variants_ ? &(*variants_)[network::variant_of(rule, mover)] : nullptr;
}

const network::Layers& Weights::threat_layers(Rule rule, Side mover) const {
    return (*threat_variants_)[network::variant_of(rule, mover)];
}

const RuleWeights& Weights::for_rule(Rule rule) const {
    constexpr std::array file_order{Rule::freestyle, Rule::standard, Rule::renju, Rule::caro};
    const Rule stored = is_caro(rule) ? Rule::caro : rule;
    return rules_[std::ranges::find(file_order, stored) - file_order.begin()];
}

}  // namespace zeno
