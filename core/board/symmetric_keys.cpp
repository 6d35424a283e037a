#include "core/board/symmetric_keys.hpp"

#include <algorithm>

namespace zeno {
namespace {

// Keys outlive the process in opening books, so these words must never change.
constexpr std::uint64_t turn_seed = 1 << 16;
constexpr std::uint64_t game_seed = 1 << 24;

/// SplitMix64's output for the seed, with room for the symmetry's number and no sign.
constexpr std::int64_t key_word(std::uint64_t seed) {
    std::uint64_t bits = (seed + 1) * 0x9E3779B97F4A7C15;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    bits ^= bits >> 31;
    return static_cast<std::int64_t>(bits >> (Key::symmetry_bits + 1) << Key::symmetry_bits);
}

/// By stone and cell. Training makes a board for each sample, where hashing took half the time.
constexpr auto stone_word_table = [] {
    std::array<std::int64_t, std::size_t{static_cast<int>(Stone::dead) + 1} * max_cells> words{};
    for (std::size_t seed = 0; seed < words.size(); ++seed) {
        words[seed] = key_word(seed);
    }
    return words;
}();

std::int64_t stone_word(Stone stone, Cell cell) {
    return stone_word_table[static_cast<int>(stone) * max_cells + cell];
}

}  // namespace

SymmetricKeys::SymmetricKeys(const Position& position)
    : symmetries_(symmetry_count(position.size())), images_(position.size().area()) {
    const Size size = position.size();
    const int game = static_cast<int>(position.rule()) << 16 | size.width << 8 | size.height;
    const std::int64_t turn = key_word(turn_seed);
    for (int lane = 0; lane < max_symmetries; ++lane) {
        // A rectangle repeats its four keys in the spare lanes.
        keys_.lanes[lane] = (key_word(game_seed + game) | lane % symmetries_) ^
                            (position.side_to_move() == Side::white ? turn : 0);
    }
    move_words_[0].resize(size.area());
    move_words_[1].resize(size.area());
    for (Cell cell = 0; cell < size.area(); ++cell) {
        const Point point = size.point_at(cell);
        for (int lane = 0; lane < max_symmetries; ++lane) {
            images_[cell][lane] = size.index_of(mirrored(point, size, lane & (symmetries_ - 1)));
        }
        for (const Side side : {Side::black, Side::white}) {
            for (int lane = 0; lane < max_symmetries; ++lane) {
                move_words_[index_of(side)][cell].lanes[lane] =
                    stone_word(stone_of(side), images_[cell][lane]) ^ turn;
            }
        }
        if (position.at(point) != Stone::none) {
            for (int lane = 0; lane < max_symmetries; ++lane) {
                keys_.lanes[lane] ^= stone_word(position.at(point), images_[cell][lane]);
            }
        }
    }
}

void SymmetricKeys::pass() {
    std::ranges::for_each(keys_.lanes, [](std::int64_t& key) { key ^= key_word(turn_seed); });
}

Key SymmetricKeys::key() const {
    return Key{static_cast<std::uint64_t>(std::ranges::min(keys_.lanes))};
}

bool SymmetricKeys::is_symmetric() const {
    for (int lane = 1; lane < symmetries_; ++lane) {
        if ((keys_.lanes[lane] ^ keys_.lanes[0]) == lane) {
            return true;
        }
    }
    return false;
}

}  // namespace zeno
