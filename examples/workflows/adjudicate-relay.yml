# Tells adjudicate-gate of a push or a review, by ending. See docs/gate.md.
# It has never been run on GitHub.
#
# The gate cannot take these events itself: they run the pull request's own version of a workflow,
# and for a fork their token cannot set a status.
name: adjudicate-relay

on:
  pull_request:
    types: [opened, reopened, synchronize, edited, ready_for_review]
  pull_request_review:
  pull_request_review_comment:

permissions: {}

jobs:
  adjudicate-relay:
    runs-on: ubuntu-latest
    timeout-minutes: 1
    steps:
      - run: 'true'
