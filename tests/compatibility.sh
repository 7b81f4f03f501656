#!/usr/bin/env bash
# Runs the tests on each Python, and at the lowest declared dependencies, with no corpus. Then
# installs the last commit with no extras, from a wheel and from a git URL, outside the checkout.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
git clone --quiet "$root" "$scratch/clone"
cd "$scratch"

install() { # python, name, what to install...
  "$1" -m venv "$2"
  "$2/bin/pip" install --quiet --disable-pip-version-check "${@:3}"
}
run_tests() { (cd clone && KAKURO_CORPUS=absent "../$1/bin/pytest" -q -n auto | grep -v ^SKIPPED | tail -n 60); }

read -ra pythons <<<"${PYTHONS:-python3.11 python3.12 python3.13}"
everything="./clone[dask,pdf,scan,sheets,web,test]"
for python in "${pythons[@]:1}"; do
  echo "== $python"
  install "$python" newest "$everything"
  run_tests newest
  rm -r newest
done

echo "== ${pythons[0]}, lowest dependencies"
sed -n '/^install_requires/,/^test =/s/^ *\([a-z0-9-]*\)>=\([^,]*\).*/\1==\2/p' clone/setup.cfg >lowest.txt
install "${pythons[0]}" lowest --constraint lowest.txt "$everything"
run_tests lowest

echo "== a wheel and a git URL"
lowest/bin/pip wheel --quiet --disable-pip-version-check --no-deps ./clone
for source in ./*.whl "git+file://$root"; do
  install "${pythons[0]}" core "$source"
  core/bin/kakuro-sat certify clone/examples/expert.txt -o certificate
  core/bin/kakuro-sat audit certificate
  ls core/lib/*/site-packages/kakuro_sat/{py.typed,web/static/main.js}
  core/bin/kakuro-sat --version | grep compiled
  rm -r core
done

echo "== no compiler"
CC=false install "${pythons[0]}" core --no-cache-dir "git+file://$root"
core/bin/kakuro-sat --version | grep "Python kernel"
core/bin/kakuro-sat solve clone/examples/expert.txt
