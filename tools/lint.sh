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

# files_like PATTERN [DIRS]
files_like() {
  git ls-files -co --exclude-standard -- "${@:2}" | grep -E "$1"
}

lint_cpp() {
  local build=$build/lint
  configure ON -DKERF_UNITY=OFF # So that each source has its own compile command.
  files_like '\.(h|c|cpp)$' "$@" | xargs clang-format --dry-run --Werror
  # One Highway target stands for all: they are the same source.
  tidy_units "$@" | xargs -r -L 1 -P "$(nproc)" clang-tidy -p "$build" --quiet \
    --checks=-bugprone-suspicious-include --extra-arg=-Wno-shadow \
    --extra-arg=-DHWY_COMPILE_ONLY_STATIC --extra-arg=-UKERF_VERSION \
    --extra-arg='-DKERF_VERSION="0"' 2>&1 | { grep -v ' warnings\? generated\.$' || true; }
}

lint_python() {
  local ruff
  ruff=$(type -P ruff) || ruff=$build/ruff/bin/ruff
  if [[ ! -x $ruff ]]; then # Debian 12 does not have it.
    [[ $conda ]] || fail "this needs ruff, or else one of micromamba, mamba and conda to fetch it."
    "$conda" create --yes --quiet --prefix "$build/ruff" --override-channels --channel conda-forge ruff
  fi
  files_like '\.pyi?$' "$@" | xargs "$ruff" check --quiet --no-cache
  files_like '\.pyi?$' "$@" | xargs "$ruff" format --check --quiet --no-cache --force-exclude
}

# ESLint on all JavaScript, and the types of the editor's page.
lint_page() {
  command -v npm >/dev/null || need npm
  if ! cmp -s package-lock.json node_modules/.installed; then
    npm ci --ignore-scripts --no-audit --no-fund --loglevel=error
    cp package-lock.json node_modules/.installed
  fi
  files_like '\.js$' | xargs node_modules/.bin/eslint --max-warnings 0
  node_modules/.bin/tsc --noEmit --allowJs --checkJs --strict --skipLibCheck --target es2022 \
    --module es2022 --lib es2022,dom,dom.iterable runner/editor/page/*.js
}

# The stubs are made from the built plugins, in the folder where ./dev test would build them anyway.
check_types() {
  configure ON
  cmake --build "$build" --target kerf_python
  "$python" -m mypy --cache-dir "$build/mypy" runner/python/kerf
  "$python" -m mypy --cache-dir "$build/mypy" "$build/python/kerf/__init__.pyi"
}

lint() {
  need "${to_build[@]}" "${to_test[@]}" clang-format clang-tidy mypy shellcheck
  cd "$root"
  if [[ $(files_like '\.pyi?$' "$@") ]]; then lint_python "$@"; fi
  if [[ $(files_like '\.(sh|bash)$|^dev$|^\.ci/' "$@") ]]; then
    shellcheck --external-sources --check-sourced dev .ci/run docs/pictures/make.sh \
      runner/cli/completion.bash tests/python/check_wheel.sh
  fi
  if [[ $(files_like '\.js$' "$@") ]]; then lint_page; fi
  if [[ $(files_like '\.(h|c|cpp)$' "$@") ]]; then lint_cpp "$@"; fi
  if [[ $(files_like '^runner/python/kerf/' "$@") ]]; then check_types; fi
  echo "Lint found nothing."
}
