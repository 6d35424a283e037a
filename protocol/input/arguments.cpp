#include "protocol/input/arguments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>
#include <stdexcept>

#include "core/engine.hpp"
#include "protocol/text/fields.hpp"

namespace zeno::protocol {
namespace {

using command::InfoKey;

struct InfoSyntax {
    std::string_view name;
    InfoKey key;
    std::int64_t min = std::numeric_limits<std::int64_t>::min();
    std::int64_t max = std::numeric_limits<std::int64_t>::max();
};

constexpr std::array<InfoSyntax, 13> info_syntax{{
    {"timeout_turn", InfoKey::timeout_turn},
    {"timeout_match", InfoKey::timeout_match, 0},
    {"time_left", InfoKey::time_left},
    {"max_memory", InfoKey::max_memory, 0},
    {"max_node", InfoKey::max_node},
    {"max_depth", InfoKey::max_depth},
    {"hash_size", InfoKey::hash_size, 0, std::int64_t{1} << 30},
    {"time_increment", InfoKey::time_increment, 0, std::numeric_limits<int>::max()},
    {"pondering", InfoKey::pondering, 0, 1},
    {"show_detail", InfoKey::show_detail, 0},
    {"game_type", InfoKey::game_type},
    {"thread_num", InfoKey::thread_num, 0, Settings::max_threads},
    // A sum of flags. From 12 on, it would ask for renju and caro at once.
    {"rule", InfoKey::rule, 0, 11},
}};

/// The fields of a text that must have as many commas as `form`.
std::vector<std::string_view> comma_fields(std::string_view text, std::string_view form) {
    if (std::ranges::count(text, ',') != std::ranges::count(form, ',')) {
        throw std::invalid_argument(fmt::format("expected {}, not {}", form, excerpt(text)));
    }
    return split_at_commas(text);
}

int coordinate(std::string_view text, std::string_view axis) {
    using Range = std::numeric_limits<int>;
    return static_cast<int>(parse_integer(text, axis, Range::min(), Range::max()));
}

int side_length(std::string_view text) {
    return static_cast<int>(parse_integer(text, "board size", Size::min_side, Size::max_side));
}

}  // namespace

Point parse_point(std::string_view text) {
    const auto fields = comma_fields(text, "x,y");
    return {coordinate(fields[0], "x"), coordinate(fields[1], "y")};
}

command::ListedStone parse_listed_stone(std::string_view text) {
    const auto fields = comma_fields(text, "x,y,field");
    return {{coordinate(fields[0], "x"), coordinate(fields[1], "y")},
            static_cast<command::Owner>(parse_integer(fields[2], "field", 1, 3))};
}

command::Start parse_start(std::string_view text) {
    if (text.find(',') != std::string_view::npos) {
        return parse_rectangle_start(text);
    }
    const auto [width, height] = split_word(text);
    // Yixin-Board's points are row,column, so Zeno sees its board turned over the diagonal.
    return {{side_length(height.empty() ? width : height), side_length(width)}, !height.empty()};
}

command::Start parse_rectangle_start(std::string_view text) {
    const auto fields = comma_fields(text, "width,height");
    return {{side_length(fields[0]), side_length(fields[1])}};
}

std::optional<command::Any> parse_info(std::string_view text) {
    const auto [word, value] = split_word(text);
    const std::string name = lowered(word);
    const auto* syntax = std::ranges::find(info_syntax, name, &InfoSyntax::name);
    if (syntax == info_syntax.end()) {
        return std::nullopt;
    }
    try {
        return command::Info{syntax->key, parse_integer(value, name, syntax->min, syntax->max)};
    } catch (const std::invalid_argument& error) {
        return command::BadInfo{name, error.what()};
    }
}

}  // namespace zeno::protocol
