#include "protocol/files/file_io.hpp"

#include <fmt/format.h>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include <fcntl.h>
#include <sys/stat.h>

#include <array>
#include <cerrno>
#include <fstream>
#include <iostream>
#include <random>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "protocol/text/encoding.hpp"

namespace zeno::protocol {
namespace {

namespace fs = std::filesystem;

std::error_code last_system_error() {
    return {errno != 0 ? errno : EIO, std::generic_category()};
}

std::string read_to_end(std::istream& file, const fs::path& name, std::uint64_t known_size,
                        std::uint64_t max_bytes) {
    std::string bytes;
    bytes.reserve(known_size <= max_bytes ? known_size : 0);
    std::array<char, 1 << 14> block{};
    while (file && known_size <= max_bytes && bytes.size() <= max_bytes) {
        file.read(block.data(), block.size());
        bytes.append(block.data(), static_cast<std::size_t>(file.gcount()));
    }
    if (known_size > max_bytes || bytes.size() > max_bytes) {
        refuse_file("read", name, fmt::format("it is over the limit of {} bytes", max_bytes));
    }
    if (!file.eof()) {
        refuse_file("read", name, last_system_error().message());
    }
    return bytes;
}

void write_and_close(std::ofstream& file, const std::function<void(std::ostream&)>& write) {
    if (file) {
        write(file);
        file.close();
    }
    if (!file) {
        throw std::system_error(last_system_error());
    }
}

/// Without this, a power cut after the rename can leave an empty file.
void sync_to_disk(const fs::path& path) {
#ifdef _WIN32
    const int file = _wopen(path.c_str(), _O_WRONLY);
    const bool has_failed = file >= 0 && _commit(file) != 0;
#else
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    const bool has_failed = file >= 0 && fsync(file) != 0 && errno != EINVAL;
#endif
    const std::error_code error = last_system_error();
    close(file);
    if (has_failed) {
        throw std::system_error(error);
    }
}

/// A rename asks only the folder's permission, so the file's own is checked here.
void inherit_access(const fs::path& original, const fs::path& replacement) {
    if (!std::ofstream{original, std::ios::app}) {
        throw std::system_error(last_system_error());
    }
#ifndef _WIN32
    // Only root may give a file away, but a member may keep its group.
    if (struct stat old{}; stat(original.c_str(), &old) == 0 &&
                           chown(replacement.c_str(), old.st_uid, old.st_gid) != 0) {
        [[maybe_unused]] const int ignored = chown(replacement.c_str(), -1, old.st_gid);
    }
#endif
    std::error_code has_no_modes;
    fs::permissions(replacement, fs::status(original).permissions(), has_no_modes);
}

/// A new file beside `target` and with its access. It is removed unless it takes the target's
/// place.
class Replacement {
public:
    explicit Replacement(fs::path target) : target_(std::move(target)) {
        std::random_device random;
        path_ = target_.parent_path() / fmt::format(".zeno-{:08x}{:08x}.tmp", random(), random());
    }
    Replacement(const Replacement&) = delete;
    Replacement& operator=(const Replacement&) = delete;
    ~Replacement() {
        std::error_code ignored;
        fs::remove(path_, ignored);
    }

    void fill(const std::function<void(std::ostream&)>& write) const {
        std::ofstream file{path_, std::ios::binary};
        if (file && fs::exists(target_)) {
            inherit_access(target_, path_);
        }
        write_and_close(file, write);
    }

    void commit() const {
        sync_to_disk(path_);
        fs::rename(path_, target_);
    }

private:
    fs::path target_;
    fs::path path_;
};

}  // namespace

fs::path path_from_utf8(std::string_view text) {
    return std::u8string{text.begin(), text.end()};
}

std::string path_to_utf8(const fs::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

std::string path_text(const fs::path& path) {
    return printable(path_to_utf8(path));
}

fs::path link_target(fs::path path) {
    constexpr int most_links = 40;
    std::error_code ignored;
    for (int links = 0; links < most_links && fs::is_symlink(path, ignored); ++links) {
        path = path.parent_path() / fs::read_symlink(path);
    }
    return path;
}

bool is_stream(const fs::path& path) {
    const std::string name = path_to_utf8(path);
    std::error_code ignored;
    return fs::is_other(path, ignored) || name.starts_with("/dev/std") ||
           name.starts_with("/dev/fd/") || name.starts_with("/proc/self/fd/");
}

void refuse_file(std::string_view action, const fs::path& path, std::string_view cause) {
    throw std::runtime_error(fmt::format("cannot {} {}: {}", action, path_text(path), cause));
}

std::string read_file(const fs::path& path, std::uint64_t max_bytes) {
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) {
        refuse_file("read", path, "it is a folder");
    }
    // A pipe or a device has no size, and is found out as it is read.
    std::error_code has_no_size;
    const std::uint64_t size = fs::file_size(path, has_no_size);
    std::ifstream file{path, std::ios::binary};
    return read_to_end(file, path, has_no_size ? 0 : size, max_bytes);
}

std::string read_standard_input(std::uint64_t max_bytes) {
    return read_to_end(std::cin, "standard input", 0, max_bytes);
}

void require_writable(const fs::path& path) {
    try {
        Replacement{link_target(path)}.fill([](std::ostream&) {});
    } catch (const std::system_error& error) {
        refuse_file("write", path, error.code().message());
    }
}

void write_file_atomically(const fs::path& path, const std::function<void(std::ostream&)>& write) {
    try {
        if (is_stream(path)) {
            std::ofstream stream{path, std::ios::binary | std::ios::app};
            write_and_close(stream, write);
        } else {
            const Replacement replacement{link_target(path)};
            replacement.fill(write);
            replacement.commit();
        }
    } catch (const std::system_error& error) {
        refuse_file("write", path, error.code().message());
    }
}

void write_file_atomically(const fs::path& path, std::string_view bytes) {
    write_file_atomically(path, [bytes](std::ostream& file) { file << bytes; });
}

}  // namespace zeno::protocol
