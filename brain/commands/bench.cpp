#include <fmt/format.h>

#include <algorithm>
#include <boost/crc.hpp>
#include <iostream>
#include <nlohmann/json.hpp>

#include "brain/commands/bench_positions.hpp"
#include "brain/commands/command.hpp"
#include "core/rating/kernel_speeds.hpp"
#include "protocol/text/notation.hpp"
#include "protocol/text/report_text.hpp"

namespace zeno::brain {
namespace {

double ratio(std::uint64_t part, std::uint64_t whole) {
    return static_cast<double>(part) / static_cast<double>(std::max<std::uint64_t>(whole, 1));
}

class BenchTotals {
public:
    void add(const Report& report) {
        sum_.positions += report.positions;
        sum_.probe_nodes += report.probe_nodes;
        sum_.moves_made += report.moves_made;
        sum_.elapsed += report.elapsed;
        sum_.table = report.table;

        // Hashed as text, so that neither byte order nor padding can change it.
        std::string play =
            fmt::format("{} {};", report.positions, protocol::move_names(report.main_line));
        for (const MoveReport& move : report.moves) {
            play +=
                fmt::format("{} {} {};", protocol::move_name(move.move), move.rating, move.effort);
        }
        signature_.process_bytes(play.data(), play.size());
    }

    [[nodiscard]] nlohmann::ordered_json json() const {
        return {{"version", 1},
                {"positions", sum_.positions},
                {"probe_nodes", sum_.probe_nodes},
                {"time_ms", sum_.elapsed / std::chrono::milliseconds{1}},
                {"positions_per_second", per_second(sum_.positions)},
                {"probe_nodes_per_second", per_second(sum_.probe_nodes)},
                {"nodes_per_second", per_second(sum_.positions + sum_.probe_nodes)},
                {"moves_per_position", ratio(sum_.moves_made, sum_.positions)},
                {"bytes_per_position", ratio(sum_.table.bytes, sum_.table.capacity)},
                {"signature", signature()}};
    }

    [[nodiscard]] std::string text() const {
        return fmt::format(
            "Positions per second:    {}\n"
            "Probe nodes per second:  {}\n"
            "Nodes per second, both:  {}\n"
            "Moves made per position: {:.2f}\n"
            "Bytes per position:      {:.1f}\n"
            "Signature:               {}\n",
            per_second(sum_.positions), per_second(sum_.probe_nodes),
            per_second(sum_.positions + sum_.probe_nodes), ratio(sum_.moves_made, sum_.positions),
            ratio(sum_.table.bytes, sum_.table.capacity), signature());
    }

private:
    [[nodiscard]] std::uint64_t per_second(std::uint64_t count) const {
        return static_cast<std::uint64_t>(std::micro::den * ratio(count, sum_.elapsed.count()));
    }
    [[nodiscard]] std::string signature() const {
        return fmt::format("{:08x}", signature_.checksum());
    }

    Report sum_;
    boost::crc_32_type signature_;
};

std::uint64_t evaluations_per_second(const KernelSpeed& speed) {
    return static_cast<std::uint64_t>(std::nano::den *
                                      ratio(speed.evaluations, speed.elapsed.count()));
}

nlohmann::ordered_json kernels_json(const std::vector<KernelSpeed>& speeds) {
    nlohmann::ordered_json kernels = nlohmann::ordered_json::object();
    for (const KernelSpeed& speed : speeds) {
        kernels[std::string{speed.name}] = evaluations_per_second(speed);
    }
    return kernels;
}

std::string kernels_text(const std::vector<KernelSpeed>& speeds) {
    std::string text;
    for (const KernelSpeed& speed : speeds) {
        text += fmt::format("Network, {:<16}{} evaluations per second, {:.1f} times plain\n",
                            std::string{speed.name} + ':', evaluations_per_second(speed),
                            ratio(speeds.back().elapsed.count(), speed.elapsed.count()));
    }
    return text;
}

void declare_bench(Options& options) {
    options.value("nodes", "N", "positions to build in each search", "100000")
        .flag("json", "print JSON");
}

std::string bench_row(const BenchPosition& sample, const Report& report) {
    return fmt::format("{:<14}{:>2}x{:<3} best {:<5}{:>11}{:>10} positions{:>7} ms\n",
                       protocol::rule_name(sample.rule), sample.size.width, sample.size.height,
                       protocol::move_name(report.moves.at(0).move),
                       protocol::rating_text(report.rating, report.outcome, report.plies),
                       report.positions, report.elapsed / std::chrono::milliseconds{1});
}

void bench(const Options& options) {
    const bool as_json = options.given("json");
    Engine engine{engine_settings(options)};
    BenchTotals totals;
    std::vector<Position> positions;
    for (const BenchPosition& sample : bench_positions) {
        positions.push_back(protocol::position_after(sample.size, sample.rule,
                                                     protocol::parse_moves(sample.moves)));
        engine.clear();
        engine.set_position(positions.back());
        Limits limits;
        limits.positions = options.integer("nodes", 1);
        const Report report = engine.think(limits);
        totals.add(report);
        if (!as_json) {
            std::cout << bench_row(sample, report) << std::flush;
        }
    }
    constexpr std::uint64_t positions_per_evaluation = 100;
    const std::vector<KernelSpeed> speeds =
        measure_kernels(engine.settings().weights ? engine.settings().weights : Weights::built_in(),
                        positions, options.integer("nodes", 1) / positions_per_evaluation + 1);
    nlohmann::ordered_json json = totals.json();
    json["network_evaluations_per_second"] = kernels_json(speeds);
    std::cout << (as_json ? json.dump() + '\n' : '\n' + kernels_text(speeds) + totals.text());
}

}  // namespace

Command bench_command() {
    return {"bench", "Measure speed on fixed positions, and print a signature of play",
            declare_bench, bench};
}

}  // namespace zeno::brain
