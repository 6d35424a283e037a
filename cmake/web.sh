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
