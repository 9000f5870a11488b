#!/usr/bin/env bash
# Saves the merges, audits them into the ledger, and commits all of it to a branch of its own.
# A part that fails does not stop the next, so that what was saved is neither unread nor lost.
# shellcheck source=common.sh
source "${BASH_SOURCE[0]%/*}/common.sh"
branch=adjudicate-records
failed=
cd "$GITHUB_WORKSPACE/records"

open_records() {
  local found
  found=$(git ls-remote origin "refs/heads/$branch")
  if [[ $found ]]; then
    git fetch --depth 1 origin "refs/heads/$branch"
    git switch --force-create "$branch" FETCH_HEAD
  else
    git switch --orphan "$branch"
  fi
}

# audit FLAG... takes the status 1 for news, and not for a failure: it says that a merge was unearned.
audit() {
  local policy=()
  if [[ -f ../.adjudicate.yaml ]]; then policy=(--default-policy ../.adjudicate.yaml); fi # the default branch's
  adjudicate audit merges "${policy[@]}" "$@" || (( $? == 1 )) || failed=true
}

report() {
  audit --ledger ledger.csv --format html > audit.html
  audit --since 7d --format markdown > README.md
  if [[ -s ledger.csv ]]; then
    echo >> README.md
    adjudicate ledger ledger.csv --merges merges --since 7d --format markdown >> README.md || failed=true
  fi
  cat README.md >> "$GITHUB_STEP_SUMMARY"
}

keep_records() {
  git add --all -- . ':(exclude,glob)**/.*'
  if git diff --cached --quiet; then return; fi
  git -c user.name='github-actions[bot]' -c user.email='41898282+github-actions[bot]@users.noreply.github.com' \
    commit --quiet --message "Record the merges up to $(date -u +%F)"
  git push origin "HEAD:refs/heads/$branch"
}

open_records
# The window overlaps the weeks before, to make up for a run that failed. A saved merge is not fetched again.
adjudicate fetch -R "$GITHUB_REPOSITORY" --merged-since "$SINCE" --dir merges || failed=true
if [[ -f merges/adjudicate-listing.json ]]; then
  report
  keep_records
fi
[[ -z $failed ]] || fail "Not everything could be fetched or audited; see the log. What was saved is kept."
