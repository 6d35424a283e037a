#include "protocol/files/file_io.hpp"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <fstream>
#include <stdexcept>
#include <system_error>

namespace zeno::protocol {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse_file(std::string_view action, const fs::path& path,
                              std::string_view cause) {
    throw std::runtime_error(fmt::format("cannot {} {}: {}", action, path_text(path), cause));
}

std::error_code last_system_error() {
    return {errno != 0 ? errno : EIO, std::generic_category()};
}

std::error_code write_in_place(const fs::path& path, std::string_view bytes) {
    std::ofstream file{path, std::ios::binary};
    file.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    file.close();
    return file ? std::error_code{} : last_system_error();
}

std::error_code write_and_rename(const fs::path& path, std::string_view bytes) {
    const fs::path temporary = fs::path{path} += ".tmp";
    std::error_code error = write_in_place(temporary, bytes);
    if (!error) {
        fs::rename(temporary, path, error);
    }
    if (error) {
        std::error_code ignored;
        fs::remove(temporary, ignored);
    }
    return error;
}

}  // namespace

fs::path path_from_utf8(std::string_view text) {
    return std::u8string{text.begin(), text.end()};
}

std::string path_text(const fs::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

std::string read_file(const fs::path& path, std::uint64_t max_bytes) {
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) {
        refuse_file("read", path, "it is a folder");
    }
    // A pipe or a device has no size, and is found out as it is read.
    std::error_code has_no_size;
    const bool is_too_large = fs::file_size(path, has_no_size) > max_bytes && !has_no_size;
    std::ifstream file{path, std::ios::binary};
    std::string bytes;
    std::array<char, 1 << 14> block{};
    while (file && !is_too_large && bytes.size() <= max_bytes) {
        file.read(block.data(), block.size());
        bytes.append(block.data(), static_cast<std::size_t>(file.gcount()));
    }
    if (is_too_large || bytes.size() > max_bytes) {
        refuse_file("read", path, fmt::format("it is over the limit of {} bytes", max_bytes));
    }
    if (!file.eof()) {
        refuse_file("read", path, last_system_error().message());
    }
    return bytes;
}

void write_file_atomically(const fs::path& path, std::string_view bytes) {
    // A rename would replace a link, a pipe or a device such as /dev/stdout with a plain file.
    std::error_code error;
    const fs::file_status status = fs::symlink_status(path, error);
    const bool is_plain = !fs::exists(status) || fs::is_regular_file(status);
    error = is_plain ? write_and_rename(path, bytes) : write_in_place(path, bytes);
    if (error) {
        refuse_file("write", path, error.message());
    }
}

}  // namespace zeno::protocol
