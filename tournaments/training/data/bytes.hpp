#pragma once

#include <boost/endian/buffers.hpp>
#include <concepts>
#include <cstddef>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>

namespace zeno::tournaments {

template <std::integral Stored>
using LittleEndian =
    boost::endian::endian_buffer<boost::endian::order::little, Stored, 8 * sizeof(Stored)>;

/// Appends a number in the width of `Stored`.
template <std::integral Stored>
void put(std::string& bytes, auto number) {
    const LittleEndian<Stored> stored{static_cast<Stored>(number)};
    bytes.append(reinterpret_cast<const char*>(stored.data()), sizeof stored);
}

/// Reads what `put` wrote. Throws std::invalid_argument past the end.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

    [[nodiscard]] std::size_t left() const { return rest_.size(); }

    std::string_view take(std::size_t count) {
        if (count > rest_.size()) {
            throw std::invalid_argument("it ends too soon");
        }
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(count);
        return taken;
    }

    template <std::integral Stored>
    Stored get() {
        LittleEndian<Stored> stored{};
        std::memcpy(stored.data(), take(sizeof stored).data(), sizeof stored);
        return stored.value();
    }

private:
    std::string_view rest_;
};

}  // namespace zeno::tournaments
