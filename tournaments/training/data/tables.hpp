#pragma once

#include <bit>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

#include "tournaments/training/data/bytes.hpp"
#include "tournaments/training/data/lessons.hpp"

namespace zeno::tournaments {

/// Rows of one length, which the trainer reads as an array.
struct SampleTable {
    std::uint64_t rows = 0;
    std::string bytes;

    std::string& new_row() {
        ++rows;
        return bytes;
    }
};

/// The name, u32 version (1), u64 rows in each table, then the tables.
inline std::string file_of_tables(std::string_view name,
                                  std::initializer_list<const SampleTable*> tables) {
    constexpr std::uint32_t version = 1;
    std::string file(name);
    put<std::uint32_t>(file, version);
    for (const SampleTable* table : tables) {
        put<std::uint64_t>(file, table->rows);
    }
    for (const SampleTable* table : tables) {
        file += table->bytes;
    }
    return file;
}

/// u8 mover's and waiter's threats, u8 is a child, i16 static rating, i16 searched rating,
/// u32 effort, f32 surprise.
inline void put_label(std::string& row, const Lesson& lesson, Threats wanted_threats) {
    put<std::uint8_t>(row, lesson.features.mover_threats & wanted_threats);
    put<std::uint8_t>(row, lesson.features.waiter_threats & wanted_threats);
    put<std::uint8_t>(row, lesson.is_child());
    put<std::int16_t>(row, lesson.static_rating);
    put<std::int16_t>(row, lesson.rating);
    put<std::uint32_t>(row, lesson.effort);
    put<std::uint32_t>(row, std::bit_cast<std::uint32_t>(static_cast<float>(lesson.surprise)));
}

}  // namespace zeno::tournaments
