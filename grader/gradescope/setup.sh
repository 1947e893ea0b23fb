#!/usr/bin/env bash
# Gradescope runs this once, to build the autograder's image.
set -euo pipefail

root=$(cd "$(dirname "$0")" && pwd)
[ -d "$root/source" ] || root=$(dirname "$root")

if ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 10))'; then
    echo "Playgrade needs Python 3.10 or later. Choose Ubuntu 22.04 or later as the base image." >&2
    exit 1
fi

# Gradescope itself uses the system's Python, so the libraries go into an environment of their own.
if ! python3 -c 'import ensurepip' 2>/dev/null; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y python3-venv
fi
wanted=$(cat "$root/source/python-version" 2>/dev/null || true)
if [ -z "$wanted" ] || [ "$wanted" = "$(python3 -c 'import sys; print(*sys.version_info[:2], sep=".")')" ]; then
    python3 -m venv "$root/venv"
else
    # The assignment names another Python. uv finds it or downloads it, to a place that a submission's user can read.
    python3 -m venv "$root/uv"
    "$root/uv/bin/python" -m pip install --quiet --disable-pip-version-check uv
    UV_PYTHON_INSTALL_DIR="$root/python" "$root/uv/bin/uv" venv --quiet --seed --python "$wanted" "$root/venv"
fi
"$root/venv/bin/python" -m pip install --quiet --disable-pip-version-check -r "$root/source/requirements.txt"

# A faulty rubric should stop the build, and not meet the first student.
cd "$root/source/playgrade"
"$root/venv/bin/python" -m grader.gradescope "$root" --load-only
