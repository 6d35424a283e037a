#pragma once

#include <boost/program_options/option.hpp>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/variables_map.hpp>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace zeno::protocol {

/// A command's options. Declare them, `parse`, then ask for each by its name without dashes.
/// Every refusal is an exception whose text names the option.
class Options {
public:
    /// `usage` heads the text of `--help`.
    explicit Options(std::string usage);

    /// An option with one value. An empty `fallback` means that it has no default.
    Options& value(const char* name, const char* placeholder, const char* help,
                   const std::string& fallback = {});
    /// An option that may be given many times.
    Options& list(const char* name, const char* placeholder, const char* help);
    Options& flag(const char* name, const char* help);
    /// Allows up to `most` arguments that belong to no option.
    Options& with_operands(std::size_t most = std::numeric_limits<std::size_t>::max());

    /// Returns false if it has printed the help instead.
    [[nodiscard]] bool parse(const std::vector<std::string>& arguments);

    /// Whether it is on the command line, as opposed to left at its default.
    [[nodiscard]] bool given(const std::string& name) const;
    /// These throw if the option has neither a value nor a default.
    [[nodiscard]] std::string text(const std::string& name) const;
    [[nodiscard]] std::int64_t integer(
        const std::string& name, std::int64_t least,
        std::int64_t most = std::numeric_limits<std::int64_t>::max()) const;
    [[nodiscard]] double real(const std::string& name, double least, double most) const;

    /// These give nothing if the option is not on the command line.
    [[nodiscard]] std::optional<std::string> text_if_given(const std::string& name) const;
    [[nodiscard]] std::optional<std::int64_t> integer_if_given(
        const std::string& name, std::int64_t least,
        std::int64_t most = std::numeric_limits<std::int64_t>::max()) const;
    [[nodiscard]] std::vector<std::string> texts(const std::string& name) const;
    [[nodiscard]] const std::vector<std::string>& operands() const { return operands_; }
    /// Every option that was given, in the order of the command line.
    [[nodiscard]] const std::vector<boost::program_options::option>& in_order() const {
        return in_order_;
    }

private:
    std::string usage_;
    std::size_t most_operands_ = 0;
    boost::program_options::options_description described_;
    boost::program_options::variables_map values_;
    std::vector<boost::program_options::option> in_order_;
    std::vector<std::string> operands_;
};

/// The value of `--name`, which must be a number within the bounds.
[[nodiscard]] double parse_real(std::string_view name, std::string_view text, double least,
                                double most);

}  // namespace zeno::protocol
