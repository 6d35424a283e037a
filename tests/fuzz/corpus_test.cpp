#include <doctest/doctest.h>

#include <filesystem>

#include "protocol/files/file_io.hpp"
#include "tests/fuzz/targets.hpp"

namespace zeno::fuzz {
namespace {

/// A file's name says whether it must be refused.
void replay(const std::string& folder, bool (*target)(std::string_view)) {
    int count = 0;
    for (const auto& entry : std::filesystem::directory_iterator{ZENO_CORPUS "/" + folder}) {
        const std::string name = protocol::path_text(entry.path().filename());
        CAPTURE(name);
        CHECK(target(protocol::read_file(entry.path(), 1 << 20)) == !name.starts_with("bad-"));
        ++count;
    }
    CHECK(count >= 3);
}

}  // namespace

TEST_CASE("the corpus of the protocol") {
    replay("protocol", protocol);
}

TEST_CASE("the corpus of records") {
    replay("piskvork", piskvork);
    replay("list", list);
    replay("sgf", sgf);
    replay("lib", lib);
    replay("pos", pos);
    replay("sav", sav);
    replay("rif", rif);
    replay("playok", playok);
}

TEST_CASE("the corpus of openings") {
    replay("openings", openings);
}

TEST_CASE("the corpus of weights") {
    replay("weights", weights);
}

TEST_CASE("the corpus of books") {
    replay("book", book);
}

}  // namespace zeno::fuzz
