# shellcheck shell=bash
# The packages that each kind of work needs, and how ./dev installs the missing ones.
# Debian 12's packages come first. What it lacks comes from conda-forge, pinned, into .deps/conda.

declare -A debian_packages=(
    [build]="gcc g++ cmake ninja-build pkg-config libzstd-dev libxxhash-dev rapidjson-dev
             libstb-dev libsdl2-dev libepoxy-dev libegl1 libegl-mesa0 libgl1-mesa-dri
             fonts-dejavu-core liblua5.4-dev libdw-dev libassimp-dev libopenal-dev
             libfreetype-dev libdraco-dev libimgui-dev fonts-inter fonts-font-awesome
             libenet-dev libsodium-dev"
    [test]="libcmocka-dev libmpfr-dev python3 xvfb xdotool locales gdb assimp-testmodels
            openmpi-bin strace git"
    [bench]="libcjson-dev"
    [clang]="clang libclang-rt-dev"
    [web]="emscripten dpkg-dev cmake ninja-build libxxhash-dev rapidjson-dev libstb-dev
           fonts-dejavu-core"
    [browser]="chromium"
    [matrix]="g++-aarch64-linux-gnu qemu-user g++-mingw-w64-x86-64-posix wine wine64 dpkg-dev"
    [lint]="git clang-format clang-tidy shellcheck mypy lua-check"
)
declare -A conda_packages=(
    [build]="jolt-physics=5.5.0"
    [bench]="entt=3.16.0"
    [lint]="ruff=0.16.9 lua-language-server=3.17.1"
)
conda_prefix=$PWD/.deps/conda

# These bring their dependencies, so each group has a prefix of its own under .deps/.
declare -A conda_environments=(
    [robots]="libmujoco=3.12.0"
    [python]="python=3.12 numpy=2.5 gymnasium=1.2.3 mujoco-python=3.12.0 matplotlib-base pip
              setuptools imageio mypy"
)

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

update_debian() {
    as_root apt-get update -qq >&2
}

install_debian() {
    # On another system, CMake says what it cannot find.
    command -v dpkg-query >/dev/null || return 0
    local missing=() package
    for package in "$@"; do
        dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -x installed \
            >/dev/null || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing ${missing[*]}" >&2
    update_debian
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

has_conda_package() {
    compgen -G "$conda_prefix/conda-meta/${1/=/-}-*.json" >/dev/null && return 0
    [[ $1 == jolt-physics=* ]] && cmake -P cmake/HasJolt.cmake >/dev/null 2>&1
}

# find_conda WHAT_NEEDS_IT
find_conda() {
    command -v micromamba || command -v mamba || command -v conda || {
        echo "Reprise needs $1, which Debian does not have." >&2
        echo "Put micromamba, mamba or conda on the PATH, or install that where CMake finds it." >&2
        return 1
    }
}

install_conda() {
    local missing=() package tool action=create
    for package in "$@"; do
        has_conda_package "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    tool=$(find_conda "${missing[*]}")
    [[ ! -d $conda_prefix/conda-meta ]] || action=install
    echo "Installing ${missing[*]} into $conda_prefix" >&2
    # With no dependencies, conda's own libstdc++ stays out of the build.
    "$tool" "$action" --yes --quiet --no-deps --prefix "$conda_prefix" \
        --override-channels --channel conda-forge "${missing[@]}" >&2
}

install_environment() {
    local prefix=$PWD/.deps/$1 packages tool
    read -r -d '' -a packages <<<"${conda_environments[$1]}" || true
    [[ $(cat "$prefix/installed" 2>/dev/null) != "${packages[*]}" ]] || return 0
    tool=$(find_conda "${packages[*]}") || return 1
    echo "Installing ${packages[*]} into $prefix" >&2
    rm -rf "$prefix"
    "$tool" create --yes --quiet --prefix "$prefix" \
        --override-channels --channel conda-forge "${packages[@]}" >&2 &&
        echo "${packages[*]}" >"$prefix/installed"
}

# For other targets, these are compiled from Debian's source packages. Apt gets a list of sources of
# our own, so the system's is left alone.
install_sources() {
    local folder=$PWD/.deps/sources package version
    [[ ! -f $folder/installed ]] || return 0
    echo "Fetching the sources of Lua, zstd and FreeType into $folder" >&2
    rm -rf "$folder"
    mkdir -p "$folder/apt/lists/partial"
    local options=(-qq -o "Dir::Etc::SourceList=$folder/apt/list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$folder/apt/lists" -o "Dir::Cache=$folder/apt" -o APT::Sandbox::User=root)
    # shellcheck disable=SC2016 # These are apt's own variables.
    local format='deb-src $(REPO_URI) $(RELEASE) main'
    [[ -n $(apt-get indextargets --format "$format" 'Origin: Debian') ]] || update_debian
    apt-get indextargets --format "$format" 'Origin: Debian' | sort -u >"$folder/apt/list"
    apt-get "${options[@]}" update >&2
    for package in lua5.4 libzstd freetype; do
        # The newest comes first. A mirror may list it and not have its source yet.
        for version in $(apt-cache "${options[@]}" showsrc "$package" | sed -n 's/^Version: //p' |
            sort -rV); do
            (cd "$folder/apt" && apt-get "${options[@]}" source --download-only "$package=$version" \
                >&2 && dpkg-source -q --no-check --no-copy --extract "$package"_*.dsc "../$package" >&2) &&
                break
        done
        [[ -d $folder/$package ]] || return 1
    done
    rm -rf "$folder/apt"
    touch "$folder/installed"
}

has_node() {
    node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)' 2>/dev/null &&
        command -v npm >/dev/null
}

# The linters of JavaScript, and what the tests drive a browser and the MCP server with. They need
# a newer Node.js than Debian 12's.
install_javascript() {
    local prefix=$PWD/.deps/node tool
    PATH=$prefix/bin:$PATH
    if ! has_node; then
        tool=$(find_conda "Node.js 20 or later")
        echo "Installing Node.js into $prefix" >&2
        "$tool" create --yes --quiet --prefix "$prefix" \
            --override-channels --channel conda-forge nodejs=22 >&2
    fi
    if ! cmp -s package-lock.json node_modules/installed.json; then
        npm ci >&2
        cp package-lock.json node_modules/installed.json
    fi
}

# install_packages GROUP...
install_packages() {
    local group debian=() conda=() names
    for group in "$@"; do
        read -r -d '' -a names <<<"${debian_packages[$group]}" || true
        debian+=("${names[@]}")
        read -r -a names <<<"${conda_packages[$group]:-}"
        conda+=("${names[@]}")
    done
    install_debian "${debian[@]}"
    install_conda "${conda[@]}"
    [[ " $* " != *" build "* ]] || install_environment robots ||
        echo "MuJoCo could not be installed, so this build has no robots." >&2
    [[ " $* " != *" test "* && " $* " != *" bench "* ]] || install_environment python
    [[ " $* " != *" web "* && " $* " != *" matrix "* ]] || install_sources
    [[ " $* " != *" test "* ]] || install_javascript
}
