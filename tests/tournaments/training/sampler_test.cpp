#include "tournaments/training/data/sampler.hpp"

#include <doctest/doctest.h>

#include <set>

#include "tests/support/scratch_folder.hpp"
#include "tournaments/training/data/sample_stream.hpp"

namespace zeno::tournaments {
namespace {

/// The samples of one position with a move played and sixteen others like `other`.
std::uint64_t samples_with(MoveReport other) {
    SearchRecord search{.moves = {{.move = {7, 8}, .effort = 500}}};
    for (int i = 0; i < 16; ++i) {
        other.move = {i % 4, i / 4};
        search.moves.push_back(other);
    }
    std::uint64_t count = 0;
    Sampler({}).sample({.game = {.opening = {{7, 7}}, .searches = {search}}}, {},
                       [&](const Sample&) { ++count; });
    return count;
}

TEST_CASE("effort decides which moves become samples, and a proof does not") {
    for (const Outcome outcome : {Outcome::open, Outcome::loss}) {
        CHECK(samples_with({.effort = 24, .outcome = outcome}) == 1 + 16);
        CHECK(samples_with({.effort = 23, .outcome = outcome}) == 1 + 2);
        CHECK(samples_with({.effort = 1, .outcome = outcome}) == 1);
    }
}

/// Ten quiet plies, each rated by its place in the game.
GameRecord quiet_record(bool is_quick = false) {
    GameRecord record;
    for (int ply = 0; ply < 10; ++ply) {
        record.game.searches.push_back(
            {ply, Outcome::open, {{.move = {ply % 3 * 6, ply / 3 * 4}}}, is_quick});
    }
    return record;
}

std::multiset<int> sampled_ratings(const GameRecord& record, Shard part = {}) {
    std::multiset<int> ratings;
    Sampler({}).sample(record, part, [&](const Sample& sample) { ratings.insert(sample.rating); });
    return ratings;
}

TEST_CASE("few quick searches become samples, of both sides") {
    CHECK(sampled_ratings(quiet_record(true)) == std::multiset{0, 5});
}

TEST_CASE("a branch takes the place of the search that it overturned") {
    GameRecord record = quiet_record();
    record.branches.push_back({.opening = record.game.moves_until(4),
                               .searches = {{40, Outcome::open, {{.move = {3, 3}}}}}});
    CHECK(sampled_ratings(record) == std::multiset{0, 1, 2, 3, 40, 5, 6, 7, 8, 9});
}

TEST_CASE("a detour is a sample of its own search, whatever became of the game") {
    GameRecord record = quiet_record();
    record.detours.push_back({.opening = record.game.moves_until(4),
                              .searches = {{40, Outcome::open, {{.move = {3, 3}}}}},
                              .winner = Side::white});
    CHECK(sampled_ratings(record) == std::multiset{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 40});
    Sampler({}).sample(record, {}, [](const Sample& sample) {
        CHECK((sample.rating != 40 || sample.surprise == 0));
    });
}

TEST_CASE("the parts of a record have each sample once") {
    std::multiset<int> joined;
    for (const int part : {1, 2, 3}) {
        joined.merge(sampled_ratings(quiet_record(), {part, 3}));
    }
    CHECK(joined == sampled_ratings(quiet_record()));
}

TEST_CASE("a stream gives all samples in each pass, in chunks of a bounded size") {
    const ScratchFolder folder;
    const std::vector paths{folder.path() / "a", folder.path() / "b"};
    for (const std::filesystem::path& path : paths) {
        GameWriter writer(path, "a run");
        writer.append(quiet_record());
        writer.append(quiet_record());
    }
    SampleStream stream(paths, {}, 1);
    CHECK(stream.count().samples == 40);
    std::uint64_t samples = 0;
    while (samples < 40) {
        const std::uint64_t count = stream.next_chunk(5000).value_count();
        CHECK(count < 10);
        samples += count;
    }
    CHECK(samples == 40);
    CHECK(stream.next_chunk(1 << 20).value_count() == 40);
}

}  // namespace
}  // namespace zeno::tournaments
