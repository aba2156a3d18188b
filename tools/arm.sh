# shellcheck shell=bash
# ./dev arm

# Unpacks Debian's libraries for arm64 into a folder, and leaves the system's packages alone.
fetch_arm_libraries() (
  mkdir -p "$1/lists/partial"
  cd "$1" || exit
  local apt=(apt-get -qq -oAPT::Architecture=arm64 -oAPT::Architectures=arm64 -oDir::Cache="$1"
    -oDir::State::Lists="$1/lists" -oAPT::Sandbox::User="$(id -un)")
  "${apt[@]}" update
  "${apt[@]}" download libhwy1 libhwy-dev libgtest-dev libgmock-dev
  for package in ./*.deb; do dpkg -x "$package" .; done
)

test_on_arm() {
  need "${to_build[@]}" "${to_test[@]}" g++-aarch64-linux-gnu qemu-user
  [[ ${KERF_CONDA:-} ]] && fail "this needs Debian's cross compiler."
  build=$root/build/arm
  local libraries=$build/libraries
  [[ -d $libraries/usr ]] || fetch_arm_libraries "$libraries"
  cmake -S "$root" -B "$build" -G Ninja --log-level=WARNING -DKERF_KERNELS_ONLY=ON \
    -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_PREFIX_PATH="$libraries/usr" \
    -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ \
    -DCMAKE_CXX_COMPILER_LAUNCHER=ccache -DCMAKE_CXX_FLAGS="-DHWY_COMPILE_ONLY_STATIC -Wno-psabi" \
    -DCMAKE_CROSSCOMPILING_EMULATOR="qemu-aarch64;-L;/usr/aarch64-linux-gnu"
  cmake --build "$build" -- -k 0
  run_tests "$@"
}
