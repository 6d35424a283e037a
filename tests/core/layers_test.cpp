#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <string>

namespace zeno::test {
namespace {

/// A folder of the core may include only those before it. The engine stands in the core's own.
constexpr auto layers =
    std::to_array<std::string_view>({"position", "lines", "game", "time", "board", "network",
                                     "rating", "table", "proof", "search", "book", "", "player"});

std::ptrdiff_t layer_of(const std::filesystem::path& in_core) {
    const auto* found = std::ranges::find(layers, in_core.parent_path().string());
    REQUIRE(found != layers.end());
    return found - layers.begin();
}

}  // namespace

TEST_CASE("no include in the core points up a layer, or out of the core") {
    constexpr std::string_view directive = "#include \"";
    int includes = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator{ZENO_CORE}) {
        const std::filesystem::path path = entry.path().lexically_relative(ZENO_CORE);
        if (path.extension() != ".cpp" && path.extension() != ".hpp") {
            continue;
        }
        std::ifstream file{entry.path()};
        for (std::string line; std::getline(file, line);) {
            if (line.starts_with(directive) && !line.ends_with(".inc\"")) {
                const std::filesystem::path included = line.substr(directive.size());
                INFO(path.string(), ": ", line);
                CHECK(layer_of(included.lexically_relative("core")) <= layer_of(path));
                ++includes;
            }
        }
    }
    CHECK(includes > 100);
}

}  // namespace zeno::test
