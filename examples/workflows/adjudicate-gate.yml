# Sets the commit status "adjudicate" on the head of each open pull request. See docs/gate.md.
#
# It needs two repository variables that say where your copy of adjudicate's source is:
# ADJUDICATE_SOURCE (owner/name) and ADJUDICATE_REF (a full commit SHA). And in .adjudicate.yaml:
#
#   checks:
#     ignore: [adjudicate, adjudicate-gate, adjudicate-relay]
#     merge_state: false
#
# Its token can set statuses, also for a fork. So never add a step that checks out the pull request.
name: adjudicate-gate

on:
  pull_request_target:
    types: [opened, reopened, synchronize, edited, ready_for_review, closed]
  issue_comment:
  # Reviews arrive through adjudicate-relay. Put the names of your own workflows in place of CI.
  workflow_run:
    workflows: [adjudicate-relay, CI]
    types: [completed]
  check_suite:
    types: [completed]
  status:
  merge_group:
  # Resolving a thread, a reaction and a change of policy start no run.
  schedule:
    - cron: '7,37 * * * *'
  workflow_dispatch:

permissions: {}

defaults:
  run:
    shell: bash

jobs:
  # The job must not share the status's name: GitHub would then require both.
  adjudicate-gate:
    if: github.event_name != 'issue_comment' || github.event.issue.pull_request
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      actions: read
      checks: read
      contents: read
      pull-requests: read
      statuses: write
    # Every run reads all the evidence afresh, so a queued run may give way to a later one.
    concurrency:
      group: >-
        adjudicate-gate-${{ github.event.merge_group.head_ref || github.event.pull_request.head.sha ||
        github.event.workflow_run.head_sha || github.event.check_suite.head_sha || github.event.sha ||
        github.event.issue.number || 'all' }}
      cancel-in-progress: false
    env:
      RUN_URL: ${{ github.server_url }}/${{ github.repository }}/actions/runs/${{ github.run_id }}
      # With neither a commit nor a number, the run is for every open pull request.
      EVENT_COMMIT: >-
        ${{ github.event.merge_group.head_sha || github.event.pull_request.head.sha ||
        github.event.workflow_run.head_sha || github.event.check_suite.head_sha || github.event.sha }}
      EVENT_NUMBER: ${{ github.event.issue.number }}
      QUEUE_REF: ${{ github.event.merge_group.head_ref }}

    steps:
      # Each file in todo/ is named for a commit that is owed a status, and lists the pull requests
      # that decide it. A status belongs to a commit, so all pull requests with that head must pass.
      - name: Find the commits, and withdraw their pass
        id: find
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          mkdir todo
          if [[ $EVENT_COMMIT ]]; then touch "todo/$EVENT_COMMIT"; fi
          gh api --paginate "repos/$GITHUB_REPOSITORY/pulls?state=open&per_page=100" \
            --jq '.[] | select(.draft | not) | "\(.number) \(.head.sha)"' > open

          if [[ $QUEUE_REF ]]; then
            [[ $QUEUE_REF =~ /pr-([0-9]+)-[0-9a-f]+$ ]]
            grep "^${BASH_REMATCH[1]} " open > "todo/$EVENT_COMMIT"
          else
            wanted=$EVENT_COMMIT
            if [[ $EVENT_NUMBER ]]; then
              wanted=$(awk -v number="$EVENT_NUMBER" '$1 == number { print $2 }' open)
            fi
            while read -r number head; do
              if [[ -z $EVENT_COMMIT$EVENT_NUMBER || $head == "$wanted" ]]; then
                echo "$number $head" >> "todo/$head"
              fi
            done < open
            find todo -type f -empty -delete
          fi

          shopt -s nullglob
          for file in todo/*; do
            echo "any=true" >> "$GITHUB_OUTPUT"
            if [[ -z $EVENT_COMMIT$EVENT_NUMBER ]]; then break; fi # no news, so no reason to doubt a pass
            state=$(gh api --paginate "repos/$GITHUB_REPOSITORY/commits/${file#todo/}/status?per_page=100" \
              --jq '.statuses[] | select(.context == "adjudicate") | .state')
            if [[ $state == success || -z $state ]]; then # with no status, any job named adjudicate could pass for it
              gh api --silent "repos/$GITHUB_REPOSITORY/statuses/${file#todo/}" -f context=adjudicate \
                -f state=pending -f description="Being judged" -f target_url="$RUN_URL"
            fi
          done

      # Left empty, these would make the next step check out this repository.
      - name: Check the variables
        if: steps.find.outputs.any
        env:
          SOURCE: ${{ vars.ADJUDICATE_SOURCE }}
          REF: ${{ vars.ADJUDICATE_REF }}
        run: |
          if [[ $SOURCE != ?*/?* || ! $REF =~ ^[0-9a-f]{40}$ ]]; then
            echo "::error::Set the variables ADJUDICATE_SOURCE (owner/name) and ADJUDICATE_REF (a full commit SHA)."
            exit 1
          fi

      - if: steps.find.outputs.any
        uses: actions/checkout@v6
        with:
          repository: ${{ vars.ADJUDICATE_SOURCE }}
          ref: ${{ vars.ADJUDICATE_REF }}
          token: ${{ secrets.ADJUDICATE_SOURCE_TOKEN || github.token }}
          path: source
          persist-credentials: false

      - if: steps.find.outputs.any
        uses: actions/setup-go@v6
        with:
          go-version-file: source/go.mod
          cache: false # any workflow that can write the cache could replace the judge

      - name: Build adjudicate
        if: steps.find.outputs.any
        run: |
          go build -C source -o "$RUNNER_TEMP/bin/" ./cmd/adjudicate
          echo "$RUNNER_TEMP/bin" >> "$GITHUB_PATH"

      - name: Judge, and set the status
        if: steps.find.outputs.any
        env:
          GH_TOKEN: ${{ github.token }}
          WARN_ONLY: ${{ vars.ADJUDICATE_WARN_ONLY == 'true' }}
        run: |
          # judge NUMBER HEAD adds the pull request's result to the file results. It fails if there is none.
          judge() {
            rm -f snapshot.json
            adjudicate fetch "$1" -R "$GITHUB_REPOSITORY" -o snapshot.json || return
            adjudicate check snapshot.json --head "$2" --warn-only --format json >> results || return
            if (( $(wc -c < "$GITHUB_STEP_SUMMARY") < 900000 )); then # GitHub drops a summary over 1 MiB
              adjudicate check snapshot.json --head "$2" --warn-only --format markdown >> "$GITHUB_STEP_SUMMARY"
            fi
          }

          # Prints the state and the description. Causes are fixed words, never the pull request's text.
          # A merge queue asks only once, so there nothing is left pending.
          status_of_results() {
            jq --raw-output --slurp --arg queue "$QUEUE_REF" --arg warn_only "$WARN_ONLY" '
              [.[] | .holds[], (.reviewers[]
                | select((.excused | not) and (.verdict == "BLOCKED" or .required)) | .reasons[:1][])] as $against
              | ("DO_NOT_MERGE: " + ($against | map(.cause) | unique | join(", ")))[:120] as $why
              | if length > 0 and all(.verdict == "MERGE_OK") then "success MERGE_OK"
                elif $warn_only == "true" then "success Warning only. " + $why
                elif $queue == "" and ($against | all(.action == "wait")) then "pending " + $why
                else "failure " + $why end' results
          }

          for file in todo/*; do
            commit=${file#todo/}
            : > results
            while read -r number head; do
              judge "$number" "$head" < /dev/null || continue 2
            done < "$file"
            new=$(status_of_results)
            old=$(gh api --paginate "repos/$GITHUB_REPOSITORY/commits/$commit/status?per_page=100" \
              --jq '.statuses[] | select(.context == "adjudicate") | "\(.state) \(.description)"')
            if [[ $new != "$old" ]]; then # a commit takes only 1,000 statuses of one name
              gh api --silent "repos/$GITHUB_REPOSITORY/statuses/$commit" -f context=adjudicate \
                -f state="${new%% *}" -f description="${new#* }" -f target_url="$RUN_URL"
            fi
            rm "$file"
          done
          rmdir todo 2> /dev/null || { echo "::error::Not every pull request could be judged."; exit 1; }

      - name: Leave no pass on what was not judged
        if: failure() || cancelled()
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          shopt -s nullglob
          for file in todo/*; do
            state=$(gh api --paginate "repos/$GITHUB_REPOSITORY/commits/${file#todo/}/status?per_page=100" \
              --jq '.statuses[] | select(.context == "adjudicate") | .state') || state=unknown
            if [[ $state != error ]]; then
              gh api --silent "repos/$GITHUB_REPOSITORY/statuses/${file#todo/}" -f context=adjudicate \
                -f state=error -f description="Could not be judged; see the run" -f target_url="$RUN_URL" ||
                echo "::error::The status of ${file#todo/} could not be set, and may be out of date."
            fi
          done
