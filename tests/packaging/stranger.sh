# Enters a temporary home with a copy of hone/ and an empty app/, as docs/installing.md expects.
HOME=$(mktemp -d)
trap 'rm -rf "$HOME"' EXIT
cd "$HOME"
mkdir app bin hone
cp -R "$source_dir"/{CMakeLists.txt,LICENSE,README.md,benchmarks,cmake,docs,examples,include,src,tests} hone
cp hone/examples/data/iris.csv .

# `c++` is the build's compiler. It never optimises, which would double the time.
printf '#!/bin/sh\nexec "%s" %s "$@" $LINE_FLAGS -O0\n' "$compiler" "$compiler_flags" >bin/c++
chmod +x bin/c++
export PATH=$HOME/bin:${cmake_program%/*}:$PATH CXX=$HOME/bin/c++ CXXFLAGS=
export CMAKE_PREFIX_PATH=${prefixes//;/:}:${CMAKE_PREFIX_PATH:-} PKG_CONFIG_PATH=${PKG_CONFIG_PATH:-}
for prefix in ${CMAKE_PREFIX_PATH//:/ }; do PKG_CONFIG_PATH+=:$prefix/lib/pkgconfig:$prefix/share/pkgconfig; done

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# block HEADING LANGUAGE [PAGE] prints the code blocks of that language under that heading.
block() {
  awk -v heading="$1" -v fence='```'"$2" '
    /^```/ { fenced = !fenced; wanted = fenced && section == heading && $0 == fence; next }
    !fenced && sub(/^#+ /, "") { section = $0 }
    wanted { print; found = 1 }
    END { exit !found }' "hone/${3:-docs/installing.md}" || fail "there is no $2 block under '$1'"
}

# follow HEADING runs the commands under that heading.
follow() {
  block "$1" sh >commands.sh
  bash -e commands.sh >output 2>&1 || fail "the commands under '$1' gave: $(cat output)"
}

# refused COMMAND... must fail.
refused() {
  if "$@" >output 2>&1; then fail "'$*' succeeded: $(cat output)"; fi
}

# printed PATTERN... checks the output of the last `follow` or `refused`.
printed() {
  local pattern
  for pattern in "$@"; do grep -qE -- "$pattern" output || fail "no match for '$pattern' in: $(cat output)"; done
}

# project_with LINES writes the manual's CMakeLists.txt, with LINES in place of its find_package.
project_with() {
  block find_package cmake | lines=$1 awk '/^find_package/ { $0 = ENVIRON["lines"] } 1' >app/CMakeLists.txt
}

configure_app() {
  rm -rf app/build
  cmake -S app -B app/build -DCMAKE_PREFIX_PATH="$HOME/.local" "$@"
}
