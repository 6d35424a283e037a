#include "protocol/files/file_io.hpp"

#include <doctest/doctest.h>

#include <ostream>
#include <thread>

#include "protocol/files/file_kind.hpp"
#include "protocol/files/file_lock.hpp"
#include "protocol/files/html_page.hpp"
#include "tests/support/scratch_folder.hpp"

namespace zeno::protocol {
namespace {

namespace fs = std::filesystem;
using doctest::Contains;

std::ptrdiff_t entries_in(const ScratchFolder& folder) {
    return std::distance(fs::directory_iterator{folder.path()}, {});
}

TEST_CASE("a file is replaced whole, and a refusal names the cause") {
    const ScratchFolder folder;
    const fs::path path = folder.path() / path_from_utf8("партия.txt");
    write_file_atomically(path, "a longer first version");
    write_file_atomically(path, "second");
    CHECK(read_file(path, 6) == "second");
    CHECK_THROWS_WITH((void)read_file(path, 5), Contains("over the limit of 5 bytes"));
    CHECK_THROWS_WITH((void)read_file(folder.path(), 5), Contains("is a folder"));
    CHECK_THROWS_WITH((void)read_file(folder.path() / "n\x1b[2Jo", 5),
                      Contains("n?[2Jo: No such file"));
    CHECK_THROWS_WITH(write_file_atomically(path / "below", "third"), Contains("партия.txt"));
    CHECK_THROWS_WITH(write_file_atomically("/dev/full", "third"), Contains("No space"));
}

TEST_CASE("a save keeps the link, the mode and the neighbours, and a failed one the content") {
    const ScratchFolder folder;
    const fs::path file = folder.path() / "real";
    const fs::path link = folder.path() / "link";
    fs::create_symlink("real", link);
    write_file_atomically(link, "first");
    write_file_atomically(folder.path() / "real.tmp", "mine");
    const fs::perms mode = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_read;
    fs::permissions(file, mode);

    write_file_atomically(link, "second");
    CHECK_THROWS(write_file_atomically(link, [](std::ostream& out) {
        out << "half" << std::flush;
        out.setstate(std::ios::badbit);
    }));
    CHECK(fs::is_symlink(link));
    CHECK(read_file(file, 9) == "second");
    CHECK(fs::status(file).permissions() == mode);
    CHECK(read_file(folder.path() / "real.tmp", 9) == "mine");
    CHECK(entries_in(folder) == 3);
}

TEST_CASE("only a file of the same kind, and no input, is replaced without force") {
    const ScratchFolder folder;
    const fs::path path = folder.path() / "out";
    const std::vector<std::pair<FileKind, std::string>> samples{
        {FileKind::page, html_text({})},
        {FileKind::book, "ZENOBOOK"},
        {FileKind::openings, "# mine\n0,0, 1,-1\nh8i9\n"},
        {FileKind::samples, "ZENOSMPL"},
        {FileKind::psq, "Piskvorky 15x15, 11:11, 0\n8,8,0\n-1\n"},
        {FileKind::move_list, "h8 pass i9\n"},
        {FileKind::sgf, "(;B[hh])"},
        {FileKind::renlib, "\xffRenLib\xff"}};
    CHECK_NOTHROW(require_replaceable(path, FileKind::page, false));
    for (const auto& [kind, content] : samples) {
        write_file_atomically(path, content);
        CHECK_NOTHROW(require_replaceable(path, kind, false));
        CHECK_THROWS_WITH(require_replaceable(path, kind, false, {path}), Contains("an input"));
        for (const auto& other : samples) {
            CHECK_NOTHROW(require_replaceable(path, other.first, true));
            if (other.first != kind) {
                CHECK_THROWS_WITH(require_replaceable(path, other.first, false),
                                  Contains("--force"));
            }
        }
    }
    write_file_atomically(path, "h8i9\nh8h9\n");
    CHECK_THROWS_WITH(require_replaceable(path, FileKind::move_list, false), Contains("--force"));
    CHECK_THROWS_WITH(require_replaceable("/proc/page", FileKind::page, true),
                      Contains("cannot write"));
    CHECK(entries_in(folder) == 1);
    CHECK_THROWS_WITH(require_replaceable(path / "x", FileKind::page, true), Contains("folder"));
}

TEST_CASE("a lock has one holder at a time, under any name, and leaves nothing behind") {
    const ScratchFolder folder;
    const fs::path path = folder.path() / "count";
    fs::create_symlink("count", folder.path() / "link");
    for (const auto& [name, alias] :
         {std::pair{path, folder.path() / "link"}, std::pair{folder.path(), folder.path() / "."}}) {
        const FileLock lock{name, FileLock::IfHeld::refuse};
        CHECK_THROWS_WITH(FileLock(alias, FileLock::IfHeld::refuse), Contains("another run"));
    }
    write_file_atomically(path, "");
    const auto append = [&] {
        for (int i = 0; i < 5; ++i) {
            const FileLock lock{path, FileLock::IfHeld::wait};
            write_file_atomically(path, read_file(path, 99) + 'x');
        }
    };
    std::thread other{append};
    append();
    other.join();
    CHECK(read_file(path, 99).size() == 10);
    CHECK(entries_in(folder) == 2);
}

}  // namespace
}  // namespace zeno::protocol
