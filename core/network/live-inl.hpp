// The kernel that lists the live cells and their rows.
// It has no guard, because kernels.cpp includes it once for each instruction set.

namespace zeno::network::HWY_NAMESPACE {

using Words = hn::Vec<decltype(words)>;
using ByteTable = std::array<std::uint8_t, 16>;

/// By a grade's rank among four, and by the grade: its term in `Pattern::code`.
alignas(16) constexpr auto code_terms = [] {
    std::array<ByteTable, direction_count> terms{};
    for (int grade = 0; grade < grade_count; ++grade) {
        for (int rank = 0, term = 1; rank < direction_count; ++rank) {
            term = term * (grade + rank) / (rank + 1);
            terms[rank][grade] = static_cast<std::uint8_t>(term);
        }
    }
    return terms;
}();

/// Looks up each byte. The tables give 0 for 0, so lanes of any width will do.
template <typename Vector>
HWY_INLINE Vector looked_up(const ByteTable& table, Vector indices) {
    return hn::BitCast(
        hn::DFromV<Vector>{},
        hn::TableLookupBytes(hn::LoadDup128(bytes, table.data()), hn::BitCast(bytes, indices)));
}

HWY_INLINE Wide sums_of_grades(Words patterns) {
    const Words low_halves = hn::Set(words, Pattern::shape_mask * 0x0101'0101);
    const Words others = hn::ShiftRight<Pattern::bits_per_shape>(patterns);
    Words sums = hn::Add(looked_up(grades, hn::And(patterns, low_halves)),
                         looked_up(grades, hn::And(others, low_halves)));
    sums = hn::Add(sums, hn::ShiftLeft<16>(sums));
    return hn::BitCast(wide, hn::ShiftRight<24>(hn::Add(sums, hn::ShiftLeft<8>(sums))));
}

HWY_INLINE Words in_halves(int low, int high) {
    return hn::Set(words, static_cast<std::uint32_t>(low | high << 16));
}

/// Each side's shape in that direction, in its half of the word.
HWY_INLINE Words shapes_along(Words states, int direction) {
    return hn::And(hn::ShiftRightSame(states, direction * Pattern::bits_per_shape),
                   in_halves(Pattern::shape_mask, Pattern::shape_mask));
}

/// Each side's mix, in its half of the word.
HWY_INLINE Words mixes_of(Words states) {
    Narrow sorted[direction_count];
    for (int direction = 0; direction < direction_count; ++direction) {
        sorted[direction] = hn::BitCast(narrow, looked_up(grades, shapes_along(states, direction)));
        for (int i = direction; i > 0; --i) {
            const Narrow least = hn::Min(sorted[i - 1], sorted[i]);
            sorted[i] = hn::Max(sorted[i - 1], sorted[i]);
            sorted[i - 1] = least;
        }
    }
    Narrow code = hn::Zero(narrow);
    for (int rank = 0; rank < direction_count; ++rank) {
        code = hn::Add(code, looked_up(code_terms[rank], sorted[rank]));
    }
    return hn::BitCast(words, code);
}

/// The rows of two directions' lines.
HWY_INLINE Words line_rows(Words states, int first) {
    const auto pair = [&](int direction) HWY_ATTR {
        const Words shapes = shapes_along(states, direction);
        return hn::And(hn::Or(hn::ShiftLeft<Pattern::bits_per_shape>(shapes),
                              hn::ShiftRight<Pattern::bit_count>(shapes)),
                       in_halves(UINT8_MAX, 0));
    };
    return hn::Add(hn::Or(pair(first), hn::ShiftLeft<16>(pair(first + 1))),
                   in_halves(first_line_row, first_line_row));
}

/// `rows_of` for a vector of cells.
HWY_INLINE void describe(Words states, Words locations, LiveCell* cells) {
    const Words mixes = mixes_of(states);
    const auto is_empty_space = hn::Eq(mixes, hn::Zero(words));
    const auto is_own = hn::Eq(states, hn::Set(words, own_stone));
    const auto is_enemy = hn::Eq(states, hn::Set(words, enemy_stone));
    const auto has_no_lines = hn::Or(is_empty_space, hn::Or(is_own, is_enemy));
    Words sides = hn::Add(mixes, in_halves(first_mover_row, first_waiter_row));
    sides = hn::IfThenElse(is_own, in_halves(own_stone_row, 0), sides);
    sides = hn::IfThenElse(is_enemy, in_halves(enemy_stone_row, 0), sides);
    const Words place_alone = hn::AndNot(in_halves(UINT16_MAX, 0), locations);
    static_assert(sizeof(LiveCell) == 4 * sizeof(std::uint32_t) && LiveList::place_shift == 16 &&
                  std::endian::native == std::endian::little);
    hn::StoreInterleaved4(hn::IfThenZeroElse(has_no_lines, line_rows(states, 0)),
                          hn::IfThenZeroElse(has_no_lines, line_rows(states, 2)),
                          hn::IfThenZeroElse(is_empty_space, sides),
                          hn::IfThenElse(is_empty_space, place_alone, locations), words,
                          reinterpret_cast<std::uint32_t*>(cells));
}

std::span<const LiveCell> list_live(const Board& board, int least_grades, LiveList& list) {
    const std::span<const std::uint32_t> patterns = board.patterns();
    const CellState* stones = board.stones().data();
    const std::uint32_t* locations = list.locations.data();
    CellState* live_states = list.live_states.data();
    std::uint32_t* live_locations = list.live_locations.data();
    std::size_t count = 0;
    for (std::size_t first = 0; first < patterns.size(); first += wide_lanes) {
        const Words shapes = hn::Load(words, &patterns[first]);
        const auto is_live =
            hn::RebindMask(words, hn::Gt(sums_of_grades(shapes), hn::Set(wide, least_grades - 1)));
        // `CompressStore` is many times slower on Zen 4.
        hn::StoreU(hn::Compress(hn::Or(shapes, hn::Load(words, stones + first)), is_live), words,
                   live_states + count);
        hn::StoreU(hn::Compress(hn::LoadU(words, locations + first), is_live), words,
                   live_locations + count);
        count += hn::CountTrue(words, is_live);
    }
    // With no least grades, the padding after the cells is live too.
    count = std::min(count, list.area);
    const bool is_black = board.side_to_move() == Side::black;
    LiveCell* cells = list.cells.data();
    for (std::size_t first = 0; first < count; first += wide_lanes) {
        const Words blacks = hn::LoadU(words, live_states + first);
        describe(is_black ? blacks : hn::RotateRight<Pattern::bit_count>(blacks),
                 hn::LoadU(words, live_locations + first), cells + first);
    }
    return {cells, count};
}

}  // namespace zeno::network::HWY_NAMESPACE
