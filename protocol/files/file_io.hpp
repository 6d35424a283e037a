#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace zeno::protocol {

// All text in the programs is UTF-8, which on Windows is not what a path makes of a plain string.
[[nodiscard]] std::filesystem::path path_from_utf8(std::string_view text);
[[nodiscard]] std::string path_text(const std::filesystem::path& path);

/// A file's bytes. Throws std::runtime_error with the path and the cause, also for a file of more
/// than `max_bytes`.
[[nodiscard]] std::string read_file(const std::filesystem::path& path, std::uint64_t max_bytes);

/// Writes `PATH.tmp` and renames it, so that however the program ends, the file is either as it
/// was or complete. Throws std::runtime_error with the path and the cause.
void write_file_atomically(const std::filesystem::path& path, std::string_view bytes);

}  // namespace zeno::protocol
