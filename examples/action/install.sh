#!/usr/bin/env bash
# Downloads the binary from a release, and makes it a program only if it has the expected digest.
# shellcheck source=common.sh
source "${BASH_SOURCE[0]%/*}/common.sh"

if [[ $SOURCE != ?*/?* || -z $TAG || ! $SHA256 =~ ^[0-9a-fA-F]{64}$ ]]; then
  fail "Set the variables ADJUDICATE_SOURCE (owner/name), ADJUDICATE_TAG and ADJUDICATE_SHA256 (64 hex digits)."
fi

gh release download --repo "$SOURCE" --pattern adjudicate-linux-amd64 --output "$work/download" --clobber -- "$TAG"
sha256sum --check --status <<< "$SHA256  $work/download" ||
  fail "The release's adjudicate-linux-amd64 does not have the digest ADJUDICATE_SHA256, so it was not run."
install "$work/download" "$work/bin/adjudicate"
