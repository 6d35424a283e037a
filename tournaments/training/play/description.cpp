#include "tournaments/training/play/description.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/crc.hpp>

#include "core/network/layers.hpp"
#include "core/rating/weights.hpp"
#include "protocol/text/notation.hpp"
#include "protocol/text/settings_text.hpp"

namespace zeno::tournaments {
namespace {

std::uint32_t checksum_of_weights(const Weights& weights) {
    boost::crc_32_type crc;
    for (const Rule rule : {Rule::freestyle, Rule::standard, Rule::renju, Rule::caro}) {
        crc.process_bytes(&weights.for_rule(rule), sizeof(RuleWeights));
        for (const Side side : {Side::black, Side::white}) {
            if (const network::Layers* layers = weights.layers(rule, side)) {
                crc.process_bytes(layers, sizeof *layers);
            }
        }
    }
    return crc.checksum();
}

}  // namespace

std::string describe_play(const Pace& pace, const std::vector<League>& leagues) {
    std::vector<std::string> parts;
    if (pace.positions) {
        parts.push_back(fmt::format("{} nodes", *pace.positions));
    }
    if (pace.time) {
        parts.push_back(fmt::format("{} microseconds", pace.time->count()));
    }
    for (const auto& [rule, size] : leagues) {
        parts.push_back(
            fmt::format("{}:{}x{}", protocol::rule_name(rule), size.width, size.height));
    }
    return fmt::to_string(fmt::join(parts, ", "));
}

std::string describe_engine(const Settings& settings) {
    return fmt::format(
        "weights {:08x}, {}",
        checksum_of_weights(settings.weights ? *settings.weights : *Weights::built_in()),
        protocol::allocation_name(settings.allocation));
}

}  // namespace zeno::tournaments
