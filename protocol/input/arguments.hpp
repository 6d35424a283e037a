#pragma once

#include <optional>
#include <string_view>

#include "protocol/input/commands.hpp"

namespace zeno::protocol {

// The text after a command's name. The parsers throw std::invalid_argument with the cause.

/// `x,y`.
[[nodiscard]] Point parse_point(std::string_view text);
/// `x,y,f`.
[[nodiscard]] command::ListedStone parse_listed_stone(std::string_view text);
/// `n`, `w h` or `w,h`.
[[nodiscard]] command::Start parse_start(std::string_view text);
/// `w,h`.
[[nodiscard]] command::Start parse_rectangle_start(std::string_view text);

/// `key value`: an Info, a BadInfo, or nothing for a key that Zeno ignores. Never throws.
[[nodiscard]] std::optional<command::Any> parse_info(std::string_view text);

}  // namespace zeno::protocol
