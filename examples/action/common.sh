# shellcheck shell=bash
# The start of each script of the action.
set -euo pipefail

work=$RUNNER_TEMP/adjudicate
mkdir -p "$work/bin"
PATH=$work/bin:$PATH

# A message can quote a pull request, so the runner is told to take nothing in the log for a
# command until it sees a word that nobody can guess. One stream keeps the lines in order.
exec 2>&1
resume=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
echo "::stop-commands::$resume"
trap 'echo "::$resume::"' EXIT

# fail MESSAGE ends the script with an annotation. The message must be fixed text.
fail() {
  trap - EXIT
  echo "::$resume::"
  echo "::error::$1"
  exit 1
}
