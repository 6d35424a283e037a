#include "protocol/files/book_file.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <fstream>
#include <mutex>
#include <stdexcept>
#include <system_error>

#include "core/book/book_format.hpp"
#include "protocol/files/file_io.hpp"
#include "protocol/files/file_lock.hpp"
#include "protocol/text/notation.hpp"

namespace zeno::protocol {
namespace {

[[noreturn]] void refuse_book(const std::filesystem::path& path, std::string_view cause) {
    throw std::invalid_argument(fmt::format("cannot use the book {}: {}", path_text(path), cause));
}

/// Reads parts of a file, for any number of threads.
class FileParts {
public:
    explicit FileParts(const std::filesystem::path& path) {
        if (std::filesystem::exists(path) && !std::filesystem::is_regular_file(path)) {
            refuse_book(path, "it is not a regular file");
        }
        file_.pubsetbuf(nullptr, 0);
        if (file_.open(path, std::ios::in | std::ios::binary) == nullptr) {
            refuse_file("read", path, std::generic_category().message(errno));
        }
    }

    std::string read(std::uint64_t offset, std::size_t count) {
        const std::scoped_lock lock{mutex_};
        std::string bytes(count, '\0');
        std::istream stream{&file_};
        stream.seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), std::ssize(bytes));
        bytes.resize(static_cast<std::size_t>(stream.gcount()));
        return bytes;
    }

private:
    std::mutex mutex_;
    std::filebuf file_;
};

void put_book(std::ostream& out, const BookSource& book) {
    encode_book(book, [&](std::string_view bytes) { out << bytes; });
}

}  // namespace

std::shared_ptr<const BookSource> open_book(const std::filesystem::path& path) {
    const auto file = std::make_shared<FileParts>(path);
    try {
        return std::make_shared<StoredBook>(
            [file](std::uint64_t offset, std::size_t count) { return file->read(offset, count); });
    } catch (const std::invalid_argument& error) {
        refuse_book(path, error.what());
    }
}

void require_fit(const BookSource& book, const std::filesystem::path& path,
                 const Position& position) {
    if (!book.fits(position)) {
        refuse_book(path, book_mismatch(book, position));
    }
}

void write_book(const std::filesystem::path& path, const BookSource& book) {
    write_file_atomically(path, [&](std::ostream& out) { put_book(out, book); });
}

void add_to_book(const std::filesystem::path& path, Book analysis, const Position& position) {
    const FileLock lock{path, FileLock::IfHeld::wait};
    if (!std::filesystem::exists(path)) {
        write_book(path, analysis);
        return;
    }
    // The old file is open only in here, because Windows cannot replace an open file.
    write_file_atomically(path, [&](std::ostream& out) {
        const std::shared_ptr<const BookSource> older = open_book(path);
        require_fit(*older, path, position);
        analysis.revise_above(position, *older);
        put_book(out, MergedBook{*older, analysis.records()});
    });
}

std::string book_mismatch(const BookSource& book, const Position& position) {
    return fmt::format("it is for {}, not {}", game_name(book.size(), book.rule()),
                       game_name(position.size(), position.rule()));
}

}  // namespace zeno::protocol
