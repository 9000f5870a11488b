# Saves the week's merges, audits them into the ledger and publishes the review. See docs/gate.md.
#
# It needs the gate's two repository variables, ADJUDICATE_SOURCE and ADJUDICATE_REF.
# Checks and artifacts expire, so it keeps everything on the branch adjudicate-records.
name: adjudicate-weekly

on:
  schedule:
    - cron: '23 5 * * 1'
  workflow_dispatch:
    inputs:
      since:
        description: Fetch the merges since this date or age
        default: 90d

permissions: {}

concurrency: adjudicate-weekly

defaults:
  run:
    shell: bash

jobs:
  adjudicate-weekly:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      actions: read
      checks: read
      contents: write
      pull-requests: read
      statuses: read
    env:
      BRANCH: adjudicate-records

    steps:
      - name: Check the variables
        env:
          SOURCE: ${{ vars.ADJUDICATE_SOURCE }}
          REF: ${{ vars.ADJUDICATE_REF }}
        run: |
          if [[ $SOURCE != ?*/?* || ! $REF =~ ^[0-9a-f]{40}$ ]]; then
            echo "::error::Set the variables ADJUDICATE_SOURCE (owner/name) and ADJUDICATE_REF (a full commit SHA)."
            exit 1
          fi

      - uses: actions/checkout@v6
        with:
          repository: ${{ vars.ADJUDICATE_SOURCE }}
          ref: ${{ vars.ADJUDICATE_REF }}
          token: ${{ secrets.ADJUDICATE_SOURCE_TOKEN || github.token }}
          path: source
          persist-credentials: false

      - uses: actions/setup-go@v6
        with:
          go-version-file: source/go.mod
          cache: false

      - name: Build adjudicate
        run: |
          go build -C source -o "$RUNNER_TEMP/bin/" ./cmd/adjudicate
          echo "$RUNNER_TEMP/bin" >> "$GITHUB_PATH"

      - uses: actions/checkout@v6
        with:
          path: records

      - name: Open the records
        id: open
        working-directory: records
        run: |
          found=$(git ls-remote origin "refs/heads/$BRANCH")
          if [[ $found ]]; then
            git fetch --depth 1 origin "refs/heads/$BRANCH"
            git switch --force-create "$BRANCH" FETCH_HEAD
          else
            git switch --orphan "$BRANCH"
          fi

      # The window overlaps the weeks before, to make up for a run that failed. A saved merge is not fetched again.
      - name: Fetch the merges
        working-directory: records
        env:
          GH_TOKEN: ${{ github.token }}
          SINCE: ${{ inputs.since || '21d' }}
        run: adjudicate fetch -R "$GITHUB_REPOSITORY" --merged-since "$SINCE" --dir merges

      # These two steps follow a failed fetch too, so that what it did save is neither unread nor lost.
      - name: Audit them, and review the ledger
        if: ${{ !cancelled() && steps.open.outcome == 'success' }}
        working-directory: records
        run: |
          if ! compgen -G 'merges/*.[0-9]*.json' > /dev/null; then
            echo "No merge has been saved yet." >> "$GITHUB_STEP_SUMMARY"
            exit
          fi
          # Status 1 says that a merge was unearned, which is news and no failure.
          adjudicate audit merges --ledger ledger.csv --format html > audit.html || (( $? == 1 )) || failed=true
          adjudicate audit merges --since 7d --format markdown > README.md || (( $? == 1 )) || failed=true
          if [[ -s ledger.csv ]]; then
            echo >> README.md
            adjudicate ledger ledger.csv --since 7d --format markdown >> README.md || failed=true
          fi
          cat README.md >> "$GITHUB_STEP_SUMMARY"
          [[ -z $failed ]]

      - name: Keep the records
        if: ${{ !cancelled() && steps.open.outcome == 'success' }}
        working-directory: records
        run: |
          git add --all -- . ':(exclude,glob)**/.*'
          if git diff --cached --quiet; then exit 0; fi
          git -c user.name='github-actions[bot]' -c user.email='41898282+github-actions[bot]@users.noreply.github.com' \
            commit --quiet --message "Record the merges up to $(date -u +%F)"
          git push origin "HEAD:refs/heads/$BRANCH"
