#pragma once

#include <optional>

#include "protocol/text/encoding.hpp"
#include "tests/fuzz/targets.hpp"

namespace zeno::fuzz {

/// What `parse` returns, or nothing if it refuses in words that are safe to show.
template <typename Parser>
auto unless_refused(Parser parse) -> std::optional<decltype(parse())> {
    try {
        return parse();
    } catch (const std::invalid_argument& refusal) {
        require(refusal.what() == protocol::printable(refusal.what()),
                "a refusal is one printable line");
        return std::nullopt;
    }
}

}  // namespace zeno::fuzz
