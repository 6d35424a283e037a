#include "tournaments/support/shard.hpp"

#include <fmt/format.h>

#include <charconv>
#include <stdexcept>

namespace zeno::tournaments {

Shard parse_shard(std::string_view text) {
    Shard shard{0, 0};
    const char* const end = text.data() + text.size();
    const char* next = std::from_chars(text.data(), end, shard.number).ptr;
    if (next != end && *next == '/') {
        next = std::from_chars(next + 1, end, shard.count).ptr;
    }
    if (next != end || shard.number < 1 || shard.number > shard.count) {
        throw std::invalid_argument(
            fmt::format("bad shard \"{}\": use K/N with K from 1 to N, such as 2/8", text));
    }
    return shard;
}

std::string shard_name(Shard shard) {
    return fmt::format("{}/{}", shard.number, shard.count);
}

}  // namespace zeno::tournaments
