# shellcheck shell=bash
# ./dev lint

# Most of clang-tidy's time goes into the headers, so it too gets a folder's sources as one unit.
# Here is a line of arguments for each.
tidy_units() {
  git ls-files -co --exclude-standard -- "$@" | awk '/\.(c|cpp)$/ {
    unit = $0
    if (unit !~ "^tests/(bench|plugins)/") sub("/[^/]*$", "", unit)  # These are separate programs.
    files[unit] = files[unit] (files[unit] ? " --extra-arg=-include" : "") $0
  } END { for (unit in files) print length(files[unit]), files[unit] }' | sort -rn | cut -d " " -f 2-
}

lint() {
  need "${to_build[@]}" "${to_test[@]}" clang-format clang-tidy flake8 shellcheck
  build=$build/lint
  configure ON -DKERF_UNITY=OFF # So that each source has its own compile command.
  cd "$root"
  git ls-files -co --exclude-standard -- "$@" | grep -E '\.(h|c|cpp)$' |
    xargs clang-format --dry-run --Werror
  "$python" -m flake8
  shellcheck --external-sources --check-sourced dev .ci/run docs/pictures/make.sh runner/cli/completion.bash
  # One Highway target stands for all: they are the same source.
  tidy_units "$@" | xargs -L 1 -P "$(nproc)" clang-tidy -p "$build" --quiet \
    --checks=-bugprone-suspicious-include --extra-arg=-Wno-shadow \
    --extra-arg=-DHWY_COMPILE_ONLY_STATIC --extra-arg=-UKERF_VERSION \
    --extra-arg='-DKERF_VERSION="0"' 2>&1 | { grep -v ' warnings\? generated\.$' || true; }
  echo "Lint found nothing."
}
