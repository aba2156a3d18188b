#!/usr/bin/env bash
# Installs the wheel in a new conda-forge environment, and holds it to the command's bytes.
# It builds in build/, to use what ./dev test has compiled. ./dev configures that anew afterwards.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
conda=$(type -P micromamba mamba conda | head -n 1) || true
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

"${conda:?this needs micromamba, mamba or conda}" create --yes --quiet --prefix "$scratch/env" \
  --override-channels --channel conda-forge python pip scikit-build-core numpy pytest pyyaml
CC=$(type -P cc) CXX=$(type -P c++) "$scratch/env/bin/pip" install --quiet --no-build-isolation \
  --no-index "$root" -Cbuild-dir=build -Ccmake.define.CMAKE_CXX_COMPILER_LAUNCHER=ccache \
  ${CI:+-Ccmake.define.KERF_WERROR=ON}
cd "$scratch"
env/bin/kerf --version
env/bin/python -B -m pytest -q -p no:cacheprovider "$root/tests/python/test_same_bytes.py" -k gives_what
