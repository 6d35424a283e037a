#include "protocol/text/settings_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <vector>

#include "core/rating/weights.hpp"
#include "protocol/files/file_io.hpp"
#include "protocol/text/fields.hpp"

namespace zeno::protocol {
namespace {

constexpr std::array<std::string_view, 3> allocation_names{"tapered", "halving", "squared"};
constexpr std::uint64_t largest_weights_file = std::uint64_t{64} << 20;

void set_tunable(Tuning& tuning, std::string_view assignment) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string_view::npos) {
        throw std::invalid_argument("expected name=value, not " + excerpt(assignment));
    }
    const std::string name = lowered(trimmed(assignment.substr(0, equals)));
    std::vector<std::string_view> known;
    for (const Tunable& tunable : tunables()) {
        if (tunable.name == name) {
            tuning.*tunable.value = static_cast<int>(
                parse_integer(assignment.substr(equals + 1), name, tunable.min, tunable.max));
            return;
        }
        known.push_back(tunable.name);
    }
    throw std::invalid_argument(
        fmt::format("unknown constant {}: use one of {}", excerpt(name), fmt::join(known, ", ")));
}

}  // namespace

Allocation parse_allocation(std::string_view text) {
    const auto* name = std::ranges::find(allocation_names, lowered(text));
    if (name == allocation_names.end()) {
        throw std::invalid_argument(fmt::format("unknown allocation {}: use one of {}",
                                                excerpt(text), fmt::join(allocation_names, ", ")));
    }
    return static_cast<Allocation>(name - allocation_names.begin());
}

std::string_view allocation_name(Allocation allocation) {
    return allocation_names.at(static_cast<std::size_t>(allocation));
}

void apply_tuning(Tuning& tuning, std::string_view assignments) {
    for (const std::string_view assignment : split_at_commas(assignments)) {
        set_tunable(tuning, assignment);
    }
}

std::shared_ptr<const Weights> load_weights(const std::filesystem::path& file) {
    const std::string bytes = read_file(file, largest_weights_file);
    try {
        return std::make_shared<const Weights>(std::as_bytes(std::span{bytes}));
    } catch (const std::invalid_argument& error) {
        throw std::invalid_argument(
            fmt::format("cannot use the weights in {}: {}", path_text(file), error.what()));
    }
}

}  // namespace zeno::protocol
