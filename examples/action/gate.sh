#!/usr/bin/env bash
# Sets the commit status "adjudicate", in three steps: find, judge and finish.
#
# Each file in todo/ is named for a commit that is owed a status, and lists the pull requests that
# decide it. A status belongs to a commit, so all pull requests with that head must pass.
# shellcheck source=common.sh
source "${BASH_SOURCE[0]%/*}/common.sh"
shopt -s nullglob
mkdir -p "$work/todo"
cd "$work"

# status_of COMMIT prints the state and the description, or nothing where there is no status.
status_of() {
  gh api --paginate "repos/$GITHUB_REPOSITORY/commits/$1/status?per_page=100" \
    --jq '.statuses[] | select(.context == "adjudicate") | "\(.state) \(.description)"'
}

# set_status COMMIT "STATE DESCRIPTION"
set_status() {
  gh api --silent "repos/$GITHUB_REPOSITORY/statuses/$1" -f context=adjudicate -f state="${2%% *}" \
    -f description="${2#* }" -f target_url="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/actions/runs/$GITHUB_RUN_ID"
}

find_commits() {
  [[ $EVENT_COMMIT =~ ^[0-9a-f]*$ ]] || fail "The event names no commit."
  if [[ $EVENT_COMMIT ]]; then touch "todo/$EVENT_COMMIT"; fi # so that a failure below is an error on it
  gh api --paginate "repos/$GITHUB_REPOSITORY/pulls?state=open&per_page=100" \
    --jq '.[] | select(.draft | not) | "\(.number) \(.head.sha)"' > open

  if [[ $QUEUE_REF ]]; then
    [[ $QUEUE_REF =~ /pr-([0-9]+)-[0-9a-f]+$ ]] || fail "The merge queue's branch names no pull request."
    grep "^${BASH_REMATCH[1]} " open > "todo/$EVENT_COMMIT" || fail "The queued pull request is not open."
    return
  fi
  local wanted=$EVENT_COMMIT number head
  if [[ $EVENT_NUMBER ]]; then
    wanted=$(awk -v number="$EVENT_NUMBER" '$1 == number { print $2 }' open)
  fi
  while read -r number head; do
    if [[ -z $EVENT_COMMIT$EVENT_NUMBER || $head == "$wanted" ]]; then
      echo "$number $head" >> "todo/$head"
    fi
  done < open
  find todo -type f -empty -delete
}

# A run that dies must leave no pass behind. A scheduled one has no news, and so no reason to doubt a pass.
withdraw_passes() {
  local file old
  for file in todo/*; do
    echo "any=true" >> "$GITHUB_OUTPUT"
    if [[ -z $EVENT_COMMIT$EVENT_NUMBER ]]; then break; fi
    old=$(status_of "${file#todo/}")
    if [[ $old == success* || -z $old ]]; then # with no status, any job named adjudicate could pass for it
      set_status "${file#todo/}" "pending Being judged"
    fi
  done
}

# judge_pull NUMBER HEAD adds the pull request's result to the file results. It fails if there is none.
judge_pull() {
  local exit_status=0 check=(check snapshot.json --head "$2" --accept-override)
  rm -f snapshot.json
  adjudicate fetch "$1" -R "$GITHUB_REPOSITORY" -o snapshot.json || return
  adjudicate "${check[@]}" --format json > result.json || exit_status=$?
  (( exit_status <= 1 )) || return
  jq --exit-status --argjson exit_status "$exit_status" '.may_merge = ($exit_status == 0)' result.json >> results || return
  if (( $(wc -c < "$GITHUB_STEP_SUMMARY") < 900000 )); then # GitHub drops a summary over 1 MiB
    adjudicate "${check[@]}" --warn-only --format markdown >> "$GITHUB_STEP_SUMMARY"
  fi
}

judge_commits() {
  local file number head new old
  for file in todo/*; do
    : > results
    while read -r number head; do
      judge_pull "$number" "$head" < /dev/null || continue 2
    done < "$file"
    new=$(jq --raw-output --slurp --arg queue "$QUEUE_REF" --arg warn_only "$WARN_ONLY" --from-file "$GITHUB_ACTION_PATH/status.jq" results)
    old=$(status_of "${file#todo/}")
    if [[ $new != "$old" ]]; then # a commit takes only 1,000 statuses of one name
      set_status "${file#todo/}" "$new"
    fi
    rm "$file"
  done
}

mark_unjudged() {
  local file old left=(todo/*)
  for file in "${left[@]}"; do
    old=$(status_of "${file#todo/}") || old=unknown
    if [[ $old != error* ]]; then
      set_status "${file#todo/}" "error Could not be judged; see the run" ||
        echo "The status of ${file#todo/} could not be set, and may be out of date."
    fi
  done
  (( ${#left[@]} == 0 )) || fail "Not every pull request could be judged."
}

case $1 in
  find) find_commits; withdraw_passes ;;
  judge) judge_commits ;;
  finish) mark_unjudged ;;
esac
