#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <string>
#include <string_view>

namespace zeno::protocol {

// All text in the programs is UTF-8, which on Windows is not what a path makes of a plain string.
[[nodiscard]] std::filesystem::path path_from_utf8(std::string_view text);
[[nodiscard]] std::string path_to_utf8(const std::filesystem::path& path);
/// For messages: control characters become question marks.
[[nodiscard]] std::string path_text(const std::filesystem::path& path);

/// Where a chain of symbolic links ends, whether or not a file is there.
[[nodiscard]] std::filesystem::path link_target(std::filesystem::path path);
/// A pipe, a terminal or another device, or a name such as /dev/stdout for a file that is open.
[[nodiscard]] bool is_stream(const std::filesystem::path& path);

/// Throws std::runtime_error: "cannot write PATH: cause".
[[noreturn]] void refuse_file(std::string_view action, const std::filesystem::path& path,
                              std::string_view cause);

/// A file's bytes. Refuses a file of more than `max_bytes`.
[[nodiscard]] std::string read_file(const std::filesystem::path& path, std::uint64_t max_bytes);
[[nodiscard]] std::string read_standard_input(std::uint64_t max_bytes);

/// Throws what `write_file_atomically` would for want of a folder or of permission.
void require_writable(const std::filesystem::path& path);

/// However the program or the machine stops, the file is either as it was or complete. It keeps
/// its mode, and a symbolic link to it stays one. `write` may throw, which leaves the old file.
void write_file_atomically(const std::filesystem::path& path,
                           const std::function<void(std::ostream&)>& write);
void write_file_atomically(const std::filesystem::path& path, std::string_view bytes);

}  // namespace zeno::protocol
