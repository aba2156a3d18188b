# shellcheck shell=bash
# The part of ./dev lint for JavaScript: ESLint on all of it, and the types of the editor's page.

lint_page() {
  command -v npm >/dev/null || need npm
  cd "$root"
  if ! cmp -s package-lock.json node_modules/.installed; then
    npm ci --ignore-scripts --no-audit --no-fund --loglevel=error
    cp package-lock.json node_modules/.installed
  fi
  git ls-files -co --exclude-standard -- '*.js' | xargs node_modules/.bin/eslint --max-warnings 0
  node_modules/.bin/tsc --noEmit --allowJs --checkJs --strict --skipLibCheck --target es2022 \
    --module es2022 --lib es2022,dom,dom.iterable runner/editor/page/*.js
}
