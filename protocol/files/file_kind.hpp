#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

namespace zeno::protocol {

/// What the programs write. A kind is told by a file's content, not by its name.
enum class FileKind : std::uint8_t {
    page,
    book,
    openings,
    samples,
    psq,
    sgf,
    renlib,
    move_list,
    pgn,
    json_lines,
    traffic_log
};

/// Call before the work starts. Throws std::runtime_error unless `path` can be written, and,
/// without `force`, if that would replace a file of another kind or one of the run's `inputs`.
void require_replaceable(const std::filesystem::path& path, FileKind kind, bool force,
                         const std::vector<std::filesystem::path>& inputs = {});

}  // namespace zeno::protocol
