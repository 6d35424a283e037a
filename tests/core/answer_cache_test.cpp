#include "core/rating/answer_cache.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <numeric>
#include <vector>

namespace zeno::test {
namespace {

constexpr int cached_area = 35;
constexpr std::uint64_t cached_key = 0xFEDC'BA98'7654'3210;

struct CacheWithAnswer {
    CacheWithAnswer() {
        std::iota(policies.begin(), policies.end(), 1);
        cache.make_room(10);
        cache.store(cached_key, {Rating{-123}, Log{-45}}, policies);
    }

    std::vector<AnswerCache::Word> memory = std::vector<AnswerCache::Word>(1000);
    AnswerCache cache{memory, 7, cached_area};
    std::vector<std::uint8_t> policies = std::vector<std::uint8_t>(cached_area);
    std::vector<std::uint8_t> found = std::vector<std::uint8_t>(cached_area);
};

}  // namespace

TEST_CASE_FIXTURE(CacheWithAnswer, "an answer is found by its key, and under its weights alone") {
    const auto verdict = cache.find(cached_key, found).value_or(network::Verdict{});
    CHECK(verdict.rating == Rating{-123});
    CHECK(verdict.uncertainty == Log{-45});
    CHECK(found == policies);
    CHECK_FALSE(cache.find(cached_key + 1, found));
    for (const std::uint32_t weights : {7, 8}) {
        AnswerCache later{memory, weights, cached_area};
        later.make_room(10);
        CHECK(later.find(cached_key, found).has_value() == (weights == 7));
    }
}

TEST_CASE_FIXTURE(CacheWithAnswer, "an answer of which any word was overwritten is not found") {
    int written = 0;
    for (AnswerCache::Word& word : memory) {
        if (word != 0) {
            ++written;
            word ^= 0x100;
            CHECK_FALSE(cache.find(cached_key, found));
            word ^= 0x100;
        }
    }
    CHECK(written > cached_area / 8);
}

TEST_CASE_FIXTURE(CacheWithAnswer, "the cache stays within its memory, even if no answer fits") {
    for (const std::size_t words : {3, 100}) {
        std::ranges::fill(memory, 0);
        AnswerCache small{std::span{memory}.first(words), 7, cached_area};
        small.make_room(1'000'000);
        small.store(cached_key, {Rating{5}, Log{}}, policies);
        CHECK(small.find(cached_key, found).has_value() == (words == 100));
        CHECK(std::count(memory.begin() + static_cast<int>(words), memory.end(), 0U) ==
              memory.size() - words);
    }
}

}  // namespace zeno::test
