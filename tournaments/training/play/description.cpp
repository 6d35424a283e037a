#include "tournaments/training/play/description.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/crc.hpp>

#include "core/rating/weights.hpp"
#include "protocol/text/notation.hpp"
#include "protocol/text/settings_text.hpp"

namespace zeno::tournaments {

std::string describe_clock(const GameClock& clock) {
    const auto part = [](std::optional<std::chrono::milliseconds> time, std::string_view unit) {
        return time ? fmt::format("{} ms a {}, ", time->count(), unit) : "";
    };
    return part(clock.left_in_game, "game") + part(clock.per_move, "move");
}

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

std::string describe_openings(std::span<const protocol::OpeningMoves> openings, Size size) {
    boost::crc_32_type checksum;
    for (const protocol::OpeningMoves& moves : openings) {
        const std::string line =
            protocol::opening_text(moves, size, protocol::OpeningFormat::moves) + '\n';
        checksum.process_bytes(line.data(), line.size());
    }
    return openings.empty()
               ? ""
               : fmt::format(", {} openings {:08x}", openings.size(), checksum.checksum());
}

std::string describe_engine(const Settings& settings) {
    return fmt::format("weights {:08x}, {}",
                       (settings.weights ? settings.weights : Weights::built_in())->checksum(),
                       protocol::allocation_name(settings.allocation));
}

}  // namespace zeno::tournaments
