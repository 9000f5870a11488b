# Sets the commit status "adjudicate" on the head of each open pull request. See docs/gate.md.
# It has never been run on GitHub.
#
# It needs adjudicate-relay.yml, the action in .github/actions/adjudicate, the three repository
# variables below, and in .adjudicate.yaml:
#
#   checks:
#     ignore: [adjudicate, adjudicate-gate, adjudicate-relay]
#     merge_state: false
#
# Its token can set statuses, also for a fork. So never add a step that checks out the pull request.
name: adjudicate-gate

on:
  # Pushes and reviews arrive through adjudicate-relay. Put the names of your own workflows in place of CI.
  workflow_run:
    workflows: [adjudicate-relay, CI]
    types: [completed]
  # Bots post and edit their results in comments, and an override is one.
  issue_comment:
  # The checks of other apps.
  check_suite:
    types: [completed]
  status:
  merge_group:
  # Resolving a thread, a reaction and a change of policy start no run.
  schedule:
    - cron: '7 */3 * * *'
  workflow_dispatch:

permissions: {}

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
        adjudicate-gate-${{ github.event.merge_group.head_sha || github.event.workflow_run.head_sha ||
        github.event.check_suite.head_sha || github.event.sha || github.event.issue.number || 'all' }}
      cancel-in-progress: false
    steps:
      - uses: actions/checkout@v6
        with:
          ref: ${{ github.event.repository.default_branch }}
          sparse-checkout: .github/actions/adjudicate
          persist-credentials: false

      - uses: ./.github/actions/adjudicate
        with:
          job: gate
          source: ${{ vars.ADJUDICATE_SOURCE }}
          tag: ${{ vars.ADJUDICATE_TAG }}
          sha256: ${{ vars.ADJUDICATE_SHA256 }}
          source-token: ${{ secrets.ADJUDICATE_SOURCE_TOKEN }}
          warn-only: ${{ vars.ADJUDICATE_WARN_ONLY }}
