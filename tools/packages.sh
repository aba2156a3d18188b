# shellcheck shell=bash
# The part of ./dev that installs packages, from apt or from conda-forge.

to_build=(g++ cmake make ninja-build ccache pkg-config libopenimageio-dev openimageio-tools
  libpng-dev libjpeg-dev libexif-dev libtiff-dev libzip-dev libtbb-dev libeigen3-dev libspectra-dev
  libhwy-dev liblcms2-dev libyaml-cpp-dev libcli11-dev libfmt-dev nlohmann-json3-dev libpugixml-dev
  libnifti2-dev libwebp-dev libopenexr-dev libcpp-httplib-dev pybind11-dev python3-dev python3-numpy
  libdeflate-dev)
to_test=(libgtest-dev libgmock-dev libmaxflow-dev clang git python3-pytest python3-pil
  python3-jsonschema python3-yaml python3-tifffile python3-nibabel python3-dask python3-skimage
  python3-venv chromium chromium-driver python3-selenium)

fail() {
  echo "./dev: $*" >&2
  exit 2
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Starts this script again inside the conda environment.
enter_conda() {
  [[ $conda ]] || fail "this needs either apt and root, or one of micromamba, mamba and conda."
  if ! cmp -s "$root/environment.yml" "$root/.conda/environment.yml"; then
    rm -rf "$root/.conda"
    "$conda" env create --yes --prefix "$root/.conda" --file "$root/environment.yml"
    cp "$root/environment.yml" "$root/.conda/"
  fi
  KERF_CONDA=inside exec "$conda" run --prefix "$root/.conda" "$root/dev" "${arguments[@]}"
}

is_installed() {
  [[ $(dpkg-query -Wf '${db:Status-Status}' "$1" 2>/dev/null) == installed* ]]
}

need() {
  if [[ ${KERF_CONDA:-} == inside ]]; then
    python=$root/.conda/bin/python
    return
  fi
  if [[ ${KERF_CONDA:-} || -d $root/.conda ]] || ! type -P apt-get >/dev/null; then enter_conda; fi
  local package missing=()
  for package; do
    is_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing ${missing[*]}"
  as_root true || enter_conda
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# The tests make HEIC files. From Debian 13 on, the encoder is a package of its own.
need_heic_encoder() {
  [[ ${KERF_CONDA:-} || ! $(apt-cache pkgnames libheif-plugin-x265) ]] || need libheif-plugin-x265
}

# One test starts a Slurm of its own, which takes root. Debian would also start Slurm's daemons for
# the whole system, now and at each boot. A Slurm that is there already is left alone.
need_slurm() (
  [[ $EUID == 0 && ! ${KERF_CONDA:-} && ! $(type -P sbatch slurmd slurmctld) ]] || exit 0
  local policy=/usr/sbin/policy-rc.d daemon daemons=(slurmctld slurmd)
  is_installed munge || daemons+=(munge)
  if [[ ! -e $policy ]]; then
    trap 'rm -f /usr/sbin/policy-rc.d' EXIT
    printf '#!/bin/sh\nexit 101\n' >$policy
    chmod +x $policy
  fi
  need slurmctld slurmd slurm-client iproute2
  for daemon in "${daemons[@]}"; do update-rc.d "$daemon" disable; done
)
