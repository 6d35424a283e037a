#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <nlohmann/json.hpp>

#include "brain/commands/bench_searches.hpp"
#include "brain/commands/command.hpp"
#include "core/rating/kernel_speeds.hpp"
#include "protocol/text/notation.hpp"
#include "protocol/text/report_text.hpp"

namespace zeno::brain {
namespace {

double ratio(std::uint64_t part, std::uint64_t whole) {
    return static_cast<double>(part) / static_cast<double>(std::max<std::uint64_t>(whole, 1));
}

std::uint64_t per_second(std::uint64_t count, const Report& sum) {
    return static_cast<std::uint64_t>(std::micro::den * ratio(count, sum.elapsed.count()));
}

nlohmann::ordered_json totals_json(const BenchTotals& totals) {
    const Report& sum = totals.sum;
    return {{"version", 1},
            {"positions", sum.positions},
            {"probe_nodes", sum.probe_nodes},
            {"time_ms", sum.elapsed / std::chrono::milliseconds{1}},
            {"positions_per_second", per_second(sum.positions, sum)},
            {"probe_nodes_per_second", per_second(sum.probe_nodes, sum)},
            {"nodes_per_second", per_second(sum.positions + sum.probe_nodes, sum)},
            {"moves_per_position", ratio(sum.moves_made, sum.positions)},
            {"bytes_per_position", ratio(sum.table.bytes, sum.table.capacity)},
            {"signature", totals.signature}};
}

std::string totals_text(const BenchTotals& totals) {
    const Report& sum = totals.sum;
    return fmt::format(
        "Positions per second:    {}\n"
        "Probe nodes per second:  {}\n"
        "Nodes per second, both:  {}\n"
        "Moves made per position: {:.2f}\n"
        "Bytes per position:      {:.1f}\n"
        "Signature:               {}\n",
        per_second(sum.positions, sum), per_second(sum.probe_nodes, sum),
        per_second(sum.positions + sum.probe_nodes, sum), ratio(sum.moves_made, sum.positions),
        ratio(sum.table.bytes, sum.table.capacity), totals.signature);
}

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

std::string bench_row(const Position& position, const Report& report) {
    return fmt::format("{:<14}{:>2}x{:<3} best {:<5}{:>11}{:>10} positions{:>7} ms\n",
                       protocol::rule_name(position.rule()), position.size().width,
                       position.size().height, protocol::move_name(report.moves.at(0).move),
                       protocol::rating_text(report.rating, report.outcome, report.plies),
                       report.positions, report.elapsed / std::chrono::milliseconds{1});
}

void bench(const Options& options) {
    const bool as_json = options.given("json");
    Engine engine{engine_settings(options)};
    std::vector<Position> positions;
    const BenchTotals totals = run_bench_searches(
        engine, options.integer("nodes", 1), [&](const Position& position, const Report& report) {
            positions.push_back(position);
            if (!as_json) {
                std::cout << bench_row(position, report) << std::flush;
            }
        });
    constexpr std::uint64_t positions_per_evaluation = 100;
    const std::vector<KernelSpeed> speeds =
        measure_kernels(engine.settings().weights ? engine.settings().weights : Weights::built_in(),
                        positions, options.integer("nodes", 1) / positions_per_evaluation + 1);
    nlohmann::ordered_json json = totals_json(totals);
    json["network_evaluations_per_second"] = kernels_json(speeds);
    std::cout << (as_json ? json.dump() + '\n' : '\n' + kernels_text(speeds) + totals_text(totals));
}

}  // namespace

Command bench_command() {
    return {"bench", "Measure speed on fixed positions, and print a signature of play",
            declare_bench, bench};
}

}  // namespace zeno::brain
