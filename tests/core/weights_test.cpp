#include "core/rating/weights.hpp"

#include <doctest/doctest.h>

#include <filesystem>
#include <stdexcept>

#include "protocol/files/file_io.hpp"

namespace zeno::test {
namespace {

void read_weights(const std::string& file) {
    const Weights weights{std::as_bytes(std::span{file})};
}

}  // namespace

TEST_CASE("a damaged weights file is refused with the cause") {
    std::string file;
    SUBCASE("linear") {
        file = protocol::read_file(ZENO_CORE "/rating/weights.bin", 1 << 20);
    }
    SUBCASE("network") {
        file = protocol::read_file(ZENO_CORE "/network/network.bin", 3 << 20);
    }
    CHECK_NOTHROW(read_weights(file));
    CHECK_THROWS_WITH(read_weights(""), "not a Zeno weights file");
    CHECK_THROWS_WITH(read_weights(file.substr(0, 5000)),
                      "the weights file is damaged: it has the wrong length");
    std::string changed = file;
    ++changed.at(5000);
    CHECK_THROWS_WITH(read_weights(changed), "the weights file is damaged: its checksum is wrong");
    changed.at(8) = 77;
    CHECK_THROWS_WITH(read_weights(changed),
                      doctest::Contains("the weights file has version 77, and this Zeno reads"));
}

TEST_CASE("a network of an unknown architecture is refused") {
    const auto read_with = [](char channels, char least_grades, char blocks,
                              std::size_t length = 28) {
        std::string file("ZENONETW\2\0\0\0", 12);
        file.resize(28);
        file[16] = channels;
        file[20] = least_grades;
        file[24] = blocks;
        read_weights(file.substr(0, length));
    };
    const char* const unknown = "the weights file has an architecture that this Zeno lacks";
    CHECK_THROWS_WITH(read_with(0, 0, 0), unknown);
    CHECK_THROWS_WITH(read_with(48, 0, 0), unknown);
    CHECK_THROWS_WITH(read_with(96, 0, 0), unknown);
    CHECK_THROWS_WITH(read_with(32, 9, 0), unknown);
    CHECK_THROWS_WITH(read_with(32, 0, 9), unknown);
    CHECK_THROWS_WITH(read_with(64, 8, 8), doctest::Contains("wrong length"));
    CHECK_THROWS_WITH(read_with(64, 8, 8, 24), doctest::Contains("wrong length"));
}

}  // namespace zeno::test
