# Shared by the run scripts, which source it.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
lightgbm_dir=$root/build/lightgbm
library_packages=(g++ cmake ninja-build libeigen3-dev libfmt-dev nlohmann-json3-dev libxgboost-dev libcli11-dev)
# dlib's CMake target links the last three, but its package does not depend on them.
dlib_packages=(libdlib-dev libjpeg-dev libblas-dev liblapack-dev)
test_packages=(libopenmpi-dev openmpi-bin catch2 libsvm-dev libboost-dev locales git pkgconf "${dlib_packages[@]}")
system_includes=(-isystem /usr/include/eigen3 -isystem "/usr/lib/$(uname -m)-linux-gnu/openmpi/include" -DOMPI_SKIP_MPICXX
  -isystem "$lightgbm_dir/include")

# The compilers spend much of their time in page faults, which huge pages save.
use_huge_pages() { export GLIBC_TUNABLES=glibc.malloc.hugetlb=1; }

# Installs those of the Debian packages that are missing. Elsewhere, CMake names what it cannot find.
install_packages() {
  command -v apt-get >/dev/null || return 0
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Debian has no LightGBM. Once this has run, the builds here find it.
install_lightgbm() {
  [[ -d $lightgbm_dir/include/LightGBM ]] || micromamba create -y -q -p "$lightgbm_dir" -c conda-forge 'liblightgbm=*=cpu*' >&2
}

# configure FOLDER [CMAKE_OPTION...]
configure() {
  local folder=$1
  shift
  cmake -S "$root" -B "$folder" -G Ninja --log-level=WARNING -DCMAKE_EXPORT_COMPILE_COMMANDS=ON \
    -DHONE_LIGHTGBM_ROOT="$lightgbm_dir" "$@" >/dev/null
}

# build FOLDER [TARGET...]. Progress goes to stderr, so that stdout holds only what the program prints.
build() {
  local folder=$1
  shift
  ninja -C "$folder" -k 0 -j "${HONE_JOBS:-$(nproc)}" "$@" >&2
}

# The examples and the tests share one build folder.
build_dir=$root/build/default
configure_default() { configure "$build_dir" -DCMAKE_CXX_FLAGS="-O2 -Werror ${CXXFLAGS:-}" "$@"; }
