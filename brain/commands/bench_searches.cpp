#include "brain/commands/bench_searches.hpp"

#include <fmt/format.h>

#include <boost/crc.hpp>

#include "brain/commands/bench_positions.hpp"
#include "protocol/text/notation.hpp"

namespace zeno::brain {
namespace {

/// Play is hashed as text, so that neither byte order nor padding can change it.
std::string play_text(const Report& report) {
    std::string play =
        fmt::format("{} {};", report.positions, protocol::move_names(report.main_line));
    for (const MoveReport& move : report.moves) {
        play += fmt::format("{} {} {};", protocol::move_name(move.move), move.rating, move.effort);
    }
    return play;
}

}  // namespace

BenchTotals run_bench_searches(
    Engine& engine, std::uint64_t positions,
    const std::function<void(const Position&, const Report&)>& on_report) {
    Report sum;
    boost::crc_32_type signature;
    for (const BenchPosition& sample : bench_positions) {
        const Position position =
            protocol::position_after(sample.size, sample.rule, protocol::parse_moves(sample.moves));
        engine.clear();
        engine.set_position(position);
        Limits limits;
        limits.positions = positions;
        const Report report = engine.think(limits);

        sum.positions += report.positions;
        sum.probe_nodes += report.probe_nodes;
        sum.moves_made += report.moves_made;
        sum.elapsed += report.elapsed;
        sum.table = report.table;
        const std::string play = play_text(report);
        signature.process_bytes(play.data(), play.size());
        if (on_report) {
            on_report(position, report);
        }
    }
    return {sum, fmt::format("{:08x}", signature.checksum())};
}

}  // namespace zeno::brain
