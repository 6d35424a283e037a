#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace zeno::tournaments {

/// Appends a number, little-endian, in the width of `Stored`.
template <std::integral Stored>
void put(std::string& bytes, auto number) {
    const auto bits = static_cast<std::uint64_t>(static_cast<Stored>(number));
    for (std::size_t place = 0; place < sizeof(Stored); ++place) {
        bytes.push_back(static_cast<char>(bits >> (8 * place)));
    }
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
        std::uint64_t bits = 0;
        int shift = 0;
        for (const char byte : take(sizeof(Stored))) {
            bits |= std::uint64_t{static_cast<unsigned char>(byte)} << shift;
            shift += 8;
        }
        return static_cast<Stored>(bits);
    }

private:
    std::string_view rest_;
};

}  // namespace zeno::tournaments
