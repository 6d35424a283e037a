# shellcheck shell=bash
# Functions that `run` and `.ci/run` share, to get the tools and to build with them.

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
build=$root/build

# Installs what every build needs, and the Debian packages that are named.
install_missing() {
    # Without Debian's tools, CMake names whatever is missing.
    command -v dpkg-query >/dev/null || return 0
    local package missing=() as_root=(env DEBIAN_FRONTEND=noninteractive)
    for package in g++ cmake ninja-build libboost-program-options-dev libhwy-dev libfmt-dev \
        nlohmann-json3-dev libpugixml-dev libncurses-dev doctest-dev python3 "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    echo "Installing with apt-get: ${missing[*]}"
    ((EUID == 0)) || as_root=(sudo --non-interactive "${as_root[@]}")
    mkdir -p "$build"
    (
        flock 9 # Stages of CI run side by side, and apt does not wait for its locks.
        [[ ${missing[*]} != *:i386* ]] || "${as_root[@]}" dpkg --add-architecture i386
        # One unreachable source need not matter, so the install decides.
        "${as_root[@]}" apt-get -qq update || true
        "${as_root[@]}" apt-get -qq install -y --no-install-recommends "${missing[@]}"
    ) 9>"$build/apt.lock" || {
        echo "Could not install them. As root, run: apt-get install ${missing[*]}"
        return 1
    }
}

# Fills build/libraries for cmake/libraries.cmake, from the machine's own Debian mirror. The lists
# of source packages are kept apart, so it needs no root and changes no setting.
fetch_libraries() (
    mkdir -p "$build"
    exec 9>"$build/libraries.lock"
    flock 9 # Two stages of CI need them.
    [[ ! -d $build/libraries/pugixml ]] || return 0
    rm -rf "$build/libraries"
    scratch=$(mktemp -d "$build/download.XXXXXX")
    trap 'rm -rf "$scratch"' EXIT
    cd "$scratch" || return
    mkdir -p lists/partial libraries/{include,highway,locale,program_options,pugixml}

    release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    # shellcheck disable=SC2016 # The fields are apt's.
    apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) main' \
        "Release: $release" | sort -u >sources.list
    apt=(apt-get -qq -o "Dir::Etc::SourceList=$PWD/sources.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD/cache")
    "${apt[@]}" update || true
    "${apt[@]}" source --download-only highway boost1.74 pugixml

    tar -xf highway_*.orig.tar.* -C libraries/highway --strip-components=1 --wildcards \
        '*/hwy/targets.cc' '*/hwy/per_target.cc'
    tar -xf boost*.orig.tar.* --strip-components=2 --wildcards \
        '*/libs/program_options/src/*' '*/libs/locale/src/encoding/*'
    mv program_options/src/* libraries/program_options
    mv locale/src/encoding/* libraries/locale
    tar -xf pugixml_*.orig.tar.* -C libraries/pugixml --strip-components=2 --wildcards '*/src/pugi*'
    cp libraries/pugixml/*.hpp libraries/include
    # A cross compiler must see these headers, and none of the host's others.
    ln -s /usr/include/{boost,doctest,fmt,hwy,nlohmann} libraries/include
    mv libraries "$build"
)

# Builds the targets after $1 in build/$1, which is a preset of CMakePresets.json.
build_preset() {
    case $1 in
    windows64) install_missing xz-utils g++-mingw-w64-x86-64-posix ;;
    windows32) install_missing xz-utils g++-mingw-w64-i686-posix ;;
    arm64) install_missing xz-utils g++-aarch64-linux-gnu ;;
    linux) install_missing xz-utils ;;
    fuzz) install_missing clang libclang-rt-dev ;;
    esac
    [[ $1 == fuzz ]] || fetch_libraries
    cmake -S "$root" --preset "$1"
    cmake --build "$build/$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target "${@:2}"
}

# Runs the tests of the build folder $1; further arguments go to ctest.
run_tests() {
    ctest --test-dir "$1" --output-on-failure --no-tests=error --parallel "$(nproc)" "${@:2}"
}
