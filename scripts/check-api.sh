#!/usr/bin/env bash
# Checks that a program written against the released library still compiles, with and without default features.
# Needs cargo-semver-checks, and a clone that has the released commit.
set -euo pipefail
cd "$(dirname "$0")/.."
released=58c93af

for features in --default-features --only-explicit-features; do
  # Without a release type, a version below 1.0 would be allowed to break anything.
  cargo semver-checks --baseline-rev "$released" --release-type minor "$features"
done
