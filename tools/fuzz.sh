# shellcheck shell=bash
# ./dev fuzz

# fuzz_target PROGRAM FOLDER SECONDS TARGET. The seconds are of CPU time. The corpus stays in
# the folder, so each run goes on from the last.
fuzz_target() {
  local program=$1 folder=$2/$4 seconds=$3 target=$4
  mkdir -p "$folder/corpus"
  (
    "$program" --target="$target" --prepare="$folder" || exit
    ulimit -S -t "$seconds"
    exec "$program" --target="$target" -dict="$folder/dictionary" -artifact_prefix="$folder/" \
      -max_len=2048 -len_control=100 -timeout=0 -report_slow_units=1000 \
      -print_final_stats=1 "$folder/corpus" "$folder/seeds"
  ) >"$folder/log" 2>&1 || {
    grep -v '^#[0-9]' "$folder/log" | tail -n 80
    echo "$target: FAILED. The whole log is $folder/log."
    return 1
  }
  awk -v target="$target" '/ cov: / { sub(/.* cov: /, ""); edges = $1 }
    /number_of_executed_units/ { print target ": no finding in " $2 " inputs, " edges " edges." }' \
    "$folder/log"
}

# fuzz [SECONDS] [TARGET...]
fuzz() {
  local seconds=600
  [[ ${1:-} =~ ^[0-9]+$ ]] && seconds=$1 && shift
  configure_asan
  cmake --build "$build" --target kerf_fuzz
  local program=$build/tests/fuzz/kerf_fuzz
  export -f fuzz_target
  if (($# > 0)); then printf '%s\n' "$@"; else "$program"; fi |
    xargs -n 1 -P "$(nproc)" bash -c 'fuzz_target "$@"' - "$program" "$root/build/fuzz" "$seconds" ||
    exit 1
}
