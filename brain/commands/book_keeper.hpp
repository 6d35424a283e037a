#pragma once

#include <filesystem>
#include <string>

#include "core/engine.hpp"

namespace zeno::brain {

/// Keeps an engine's analyses of one position in a book's file.
class BookKeeper {
public:
    /// Lets the engine go on from the book, or creates that. Throws if it cannot be read or
    /// written. The engine must be set to the position, and both must outlive the keeper.
    BookKeeper(std::filesystem::path path, Engine& engine, const Position& position,
               const Limits& limits);

    /// Saves the engine's table. A failure is left to `finish`, so that the search goes on.
    void save(const Report& report);
    /// Throws if the last save failed, after writing the analysis to another file if it can.
    void finish(const Report& report) const;

private:
    std::filesystem::path path_;
    Engine& engine_;
    const Position& position_;
    std::string failure_;
};

}  // namespace zeno::brain
