# CodeRabbit's check is read by its words.
verdicts:
  queued.txtar: UNEARNED running
  completed.txtar: UNEARNED green_only
  approved.txtar: UNEARNED green_only
  completed-beside-a-limit.txtar: UNEARNED refused
  rate-limited-green.txtar: UNEARNED refused
  rate-limited-red.txtar: UNEARNED refused
  rate-limited-red-after-a-review.txtar: EARNED_PASS
  skipped.txtar: UNEARNED skipped
  paused.txtar: UNEARNED skipped
  findings-lost.txtar: UNEARNED errored
  findings-lost-with-no-earlier-status.txtar: UNEARNED errored
  red-in-unknown-words.txtar: BLOCKED check_failed
  a-run-in-progress.txtar: UNEARNED running
  a-finished-run.txtar: UNEARNED green_only
  a-finished-run-with-only-its-steps.txtar: UNEARNED green_only
  incomplete-coverage.txtar: UNEARNED partial
  a-limited-run.txtar: UNEARNED refused
  a-skipped-run.txtar: UNEARNED skipped
  a-run-skipped-for-size.txtar: UNEARNED refused
  a-cancelled-run.txtar: UNEARNED errored
  a-status-that-a-newer-run-replaces.txtar: EARNED_PASS
