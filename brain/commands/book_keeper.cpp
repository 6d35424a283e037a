#include "brain/commands/book_keeper.hpp"

#include <fmt/format.h>

#include <stdexcept>
#include <system_error>

#include "protocol/files/book_file.hpp"
#include "protocol/files/file_io.hpp"
#include "protocol/files/file_kind.hpp"

namespace zeno::brain {
namespace {

Book recorded(const Engine& engine, const Position& position, const Report& report) {
    Book book{position.size(), position.rule()};
    engine.record(book, report);
    return book;
}

/// Writes the book to a new file in the folder. Returns its path, which is empty if that fails.
std::filesystem::path rescue(const Book& book, const std::filesystem::path& folder) try {
    for (int number = 1;; ++number) {
        std::filesystem::path path = folder / fmt::format("zeno-{}.book", number);
        if (!std::filesystem::exists(std::filesystem::symlink_status(path))) {
            protocol::write_book(path, book);
            return path;
        }
    }
} catch (const std::runtime_error&) {
    return {};
}

}  // namespace

BookKeeper::BookKeeper(std::filesystem::path path, Engine& engine, const Position& position,
                       const Limits& limits)
    : path_(std::move(path)), engine_(engine), position_(position) {
    if (std::filesystem::exists(path_)) {
        const std::shared_ptr<const BookSource> book = protocol::open_book(path_);
        protocol::require_fit(*book, path_, position);
        protocol::require_replaceable(path_, protocol::FileKind::book, false);
        engine.restore(*book, limits);
    } else {
        // Better to learn now than hours later that this fails.
        protocol::add_to_book(path_, Book{position.size(), position.rule()}, position);
    }
}

void BookKeeper::save(const Report& report) {
    try {
        protocol::add_to_book(path_, recorded(engine_, position_, report), position_);
        failure_.clear();
    } catch (const std::exception& error) {
        failure_ = error.what();
    }
}

void BookKeeper::finish(const Report& report) const {
    if (failure_.empty()) {
        return;
    }
    const Book book = recorded(engine_, position_, report);
    std::error_code no_folder;
    for (const auto& folder :
         {std::filesystem::path{}, std::filesystem::temp_directory_path(no_folder)}) {
        if (const std::filesystem::path path = rescue(book, folder); !path.empty()) {
            throw std::runtime_error(fmt::format("{}; this run's analysis is in {}", failure_,
                                                 protocol::path_text(path)));
        }
    }
    throw std::runtime_error(failure_);
}

}  // namespace zeno::brain
