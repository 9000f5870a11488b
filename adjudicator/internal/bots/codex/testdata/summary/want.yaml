# Codex's summary is read from its state or else its table.
any_spelling: true
verdicts:
  completed.comment.md: EARNED_PASS
  completed-with-null-flags.comment.md: EARNED_PASS
  completed-on-another-commit.comment.md: UNEARNED stale
  completed-on-no-commit.txtar: UNEARNED stale
  running.comment.md: UNEARNED running
  queued.comment.md: UNEARNED running
  failed-with-both-flags-set.comment.md: UNEARNED errored
  cancelled.comment.md: UNEARNED errored
  timed-out.comment.md: UNEARNED errored
  an-unknown-status.comment.md: UNEARNED silent
  failed-for-the-limit.txtar: UNEARNED refused
  failed-long-after-a-limit.txtar: UNEARNED errored
  findings-that-are-absent.comment.md: UNEARNED count_mismatch
  findings-of-an-earlier-round.txtar: EARNED_PASS [minor/open]
  the-state-outranks-the-table.comment.md: UNEARNED errored
  only-the-security-review-is-done.comment.md: UNEARNED silent
  the-security-review-is-running.comment.md: UNEARNED running
  the-security-review-failed.comment.md: EARNED_PASS
  a-completed-row.comment.md: EARNED_PASS
  a-folded-table.comment.md: EARNED_PASS
  rows-of-different-commits.comment.md: UNEARNED stale
  a-running-row.comment.md: UNEARNED running
  a-failed-row.comment.md: UNEARNED errored
  a-row-that-timed-out.comment.md: UNEARNED errored
  a-summary-inside-a-tasks-report.comment.md: absent
  two-groups-whose-entries-link-to-nothing.comment.md: BLOCKED open_findings [major/open minor/open]
  a-title-in-a-quote.comment.md: absent
  a-title-in-a-sentence.comment.md: absent
  a-row-in-a-quote.comment.md: UNEARNED silent
  a-state-cut-short.comment.md: UNEARNED silent
