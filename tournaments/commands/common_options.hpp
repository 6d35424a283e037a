#pragma once

#include <algorithm>
#include <filesystem>
#include <vector>

#include "protocol/files/file_io.hpp"
#include "protocol/support/options.hpp"
#include "protocol/text/notation.hpp"

namespace zeno::tournaments {

inline void add_rows_option(protocol::Options& options) {
    options.value("rows", "EDGE", "Where row 1 of a move like h8 lies: top or bottom", "top");
}

[[nodiscard]] inline protocol::Rows rows_from(const protocol::Options& options) {
    return protocol::parse_rows(options.text("rows"));
}

inline void add_force_option(protocol::Options& options) {
    options.flag("force", "Write even to a file of another kind");
}

/// Empty if the option is not given.
[[nodiscard]] inline std::filesystem::path optional_path(const protocol::Options& options,
                                                         const std::string& name) {
    return protocol::path_from_utf8(options.given(name) ? options.text(name) : "");
}

[[nodiscard]] inline std::vector<std::filesystem::path> operand_paths(
    const protocol::Options& options) {
    std::vector<std::filesystem::path> paths(options.operands().size());
    std::ranges::transform(options.operands(), paths.begin(), protocol::path_from_utf8);
    return paths;
}

}  // namespace zeno::tournaments
