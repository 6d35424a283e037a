# shellcheck shell=bash
# shellcheck disable=SC2154 # tools.sh, which is read first, sets `root` and `build`.
# Functions for the pages' scripts, and for building and testing the web page.

# Installs the packages of package-lock.json, unless they are there.
install_node_packages() (
    cd "$root" || return
    command -v npm >/dev/null || install_missing nodejs npm
    mkdir -p "$build"
    exec 9>"$build/npm.lock"
    flock 9
    [[ node_modules/.package-lock.json -nt package-lock.json ]] ||
        npm ci --ignore-scripts --no-audit --no-fund
)

lint_scripts() (
    install_node_packages
    cd "$root" || return
    node_modules/.bin/tsc
    node_modules/.bin/eslint --max-warnings 0
)

# Runs a command with Emscripten on the path: the user's own, or else conda-forge's.
with_emscripten() {
    local own=$build/emscripten
    if command -v emcc >/dev/null && (($(emcc -dumpversion | cut -d. -f1) >= 4)); then
        "$@"
        return
    fi
    if [[ ! -x $own/bin/emcc ]]; then
        command -v micromamba >/dev/null || {
            echo "The web page needs Emscripten 4. Put its emcc on the path (see emscripten.org)," \
                "or install micromamba, with which this script fetches it." >&2
            return 1
        }
        echo "Installing Emscripten into $own"
        micromamba create --quiet --yes --prefix "$own" --override-channels --channel conda-forge \
            emscripten=4.0.9
    fi
    env "PATH=$own/bin:$PATH" "$@"
}

# Writes build/package/zeno.html.
build_page() {
    install_missing xz-utils
    fetch_libraries
    install_node_packages
    with_emscripten emcmake cmake -S "$root" --preset web
    with_emscripten cmake --build "$build/web" --target strict relaxed \
        --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"
    node "$root/brain/web/bundle.js" "$build/web" "$build/package/zeno.html"
}

# Holds the page against build/bin/pbrain-zeno in headless Chromium. Arguments go to unittest.
test_page() {
    install_missing chromium chromium-driver python3-selenium
    PYTHONPATH=$root/tests/support ZENO_BRAIN=$build/bin/pbrain-zeno \
        ZENO_PAGE=$build/package/zeno.html /usr/bin/python3 -B "$root/tests/web/page_test.py" "$@"
}
