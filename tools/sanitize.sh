# shellcheck shell=bash
# ./dev sanitize

# configure_sanitized NAME LEVEL FLAGS [OPTIONS]: build/NAME becomes the build folder. To save
# time, Highway is compiled for this machine's widest target alone.
configure_sanitized() {
  need "${to_build[@]}" "${to_test[@]}" libclang-rt-dev lld llvm
  [[ ${KERF_CONDA:-} ]] && fail "the sanitizers need Debian's clang."
  local flags="$2 -gline-tables-only -fno-omit-frame-pointer -march=native -ffp-contract=off"
  flags+=" -DHWY_COMPILE_ONLY_STATIC $3"
  build=$root/build/$1
  configure ON -DKERF_BENCHMARKS=OFF -DCMAKE_BUILD_TYPE=None -DCMAKE_C_COMPILER=clang \
    -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_C_FLAGS="$flags" -DCMAKE_CXX_FLAGS="$flags" "${@:4}"
}

# The fuzzer shares this build. The checks `vptr` and `function` compare type information, of which
# each plugin has a hidden copy. What `object-size` finds, ASan finds too.
configure_asan() {
  configure_sanitized asan -O1 "-D_GLIBCXX_ASSERTIONS -fsanitize=address,undefined \
-fno-sanitize=vptr,function,object-size -fno-sanitize-recover=all" -DKERF_FUZZER=ON
  # Clang 14 guesses wrongly where a plugin's thread-local storage lies, and its leak check crashes.
  export ASAN_OPTIONS=intercept_tls_get_addr=0:allocator_may_return_null=1:exitcode=99
  export UBSAN_OPTIONS=print_stacktrace=1:exitcode=99
}

# run_tests [ARGS]: in the current build folder.
run_tests() {
  ctest --test-dir "$build" --output-on-failure --no-tests=error -j "$(nproc)" "$@"
}

# Unoptimised, for it takes longer to build than to run. tests/tsan stands in for oneTBB.
test_under_tsan() {
  configure_sanitized tsan -O0 "-fsanitize=thread -I$root/tests/tsan"
  cmake --build "$build" --target runner_tests
  run_tests -R '^runner\.(Engine|Kept|Pool)\.'
}

# The quick form leaves out all but one plugin, and the kerf program.
test_under_asan() {
  configure_asan
  if [[ $1 == quick ]]; then
    cmake --build "$build" --target sdk_tests runner_tests basic_tests
    run_tests -R '^(sdk|runner|basic)\.'
  else
    cmake --build "$build"
    # Some tests crash a node on purpose, and expect kerf to name the signal.
    ASAN_OPTIONS=$ASAN_OPTIONS:handle_segv=0 run_tests
  fi
}

sanitize() {
  [[ ${1:-quick} == quick ]] || fail "sanitize takes 'quick', or nothing."
  test_under_asan "${1:-}"
  test_under_tsan
}
