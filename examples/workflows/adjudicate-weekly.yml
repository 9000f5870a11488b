# Saves the week's merges, audits them into the ledger and publishes the review. See docs/gate.md.
# It has never been run on GitHub.
#
# It needs the action in .github/actions/adjudicate, and the three repository variables below.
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
    steps:
      # The policy is for the merges that had none.
      - uses: actions/checkout@v6
        with:
          ref: ${{ github.event.repository.default_branch }}
          sparse-checkout: |
            /.github/actions/adjudicate/
            /.adjudicate.yaml
          sparse-checkout-cone-mode: false
          persist-credentials: false

      - uses: ./.github/actions/adjudicate
        with:
          job: weekly
          source: ${{ vars.ADJUDICATE_SOURCE }}
          tag: ${{ vars.ADJUDICATE_TAG }}
          sha256: ${{ vars.ADJUDICATE_SHA256 }}
          source-token: ${{ secrets.ADJUDICATE_SOURCE_TOKEN }}
          since: ${{ inputs.since || '21d' }}
