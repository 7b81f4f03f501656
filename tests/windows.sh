#!/usr/bin/env bash
# Runs the tests on Windows' own Python, under Wine. It needs `wine` and `micromamba`, and keeps
# what it downloads in .venv-windows. Arguments go to pytest.
set -euo pipefail
cd "$(dirname "$0")/.."
home=${WINDOWS_HOME:-$PWD/.venv-windows}

if [ ! "$home/ready" -nt setup.cfg ]; then
  # Python 3.12 crashes Wine 8 when pytest starts.
  [ -e "$home/python/python.exe" ] ||
    micromamba create -y -q -p "$home/python" --platform win-64 -c conda-forge python=3.11
  # pip judges markers by this system, so colorama is named here.
  { sed -n '/^install_requires/,/^dask =/s/^  *\(.*>=.*\)/\1/p' setup.cfg |
      grep -Ev '^(onnxruntime|opencv|rapidocr)' # the scan extra needs NumPy, which crashes Wine 8
    printf '%s\n' colorama hypothesis openpyxl pypdf pytest pytest-xdist; } >"$home/wanted.txt"
  python3 -m pip install --quiet --disable-pip-version-check --upgrade -r "$home/wanted.txt" \
    --target "$home/python/Lib/site-packages" \
    --platform win_amd64 --python-version 3.11 --only-binary=:all:
  touch "$home/ready"
fi

export WINEPREFIX=$home/wine WINEDEBUG=-all WINEPATH="Z:$home/python;Z:$home/python/Library/bin"
export PYTHONPATH=Z:$PWD KAKURO_CORPUS=absent
# Wine's Python needs pipes for its streams.
: | wine "$home/python/python.exe" -m pytest -q -n 2 -p no:cacheprovider "$@" 2>&1 | cat
