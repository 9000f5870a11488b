# Kilo's check, its summary and its threads.
any_spelling: true
verdicts:
  lesser-labels-in-other-forms.txtar: EARNED_PASS [nit/open nit/open]
  a-grave-row-that-only-the-overview-rates.txtar: UNEARNED count_mismatch [minor/open]
  a-heading-in-other-words.txtar: BLOCKED open_findings [blocker/open]
  a-status-in-other-words.txtar: UNEARNED count_mismatch
  a-label-in-a-new-section.txtar: UNEARNED count_mismatch
  tables-of-what-is-fixed-and-of-files.txtar: EARNED_PASS [nit/open]
  a-column-for-the-severity.txtar: BLOCKED open_findings [blocker/open]
  only-its-check.txtar: EARNED_PASS
  over-the-threshold.txtar: BLOCKED check_failed
  over-the-threshold-and-neutral.txtar: EARNED_PASS
  the-lite-app.txtar: EARNED_PASS
  a-summary-after-a-push.txtar: UNEARNED stale
  a-status-with-no-hidden-comment.txtar: absent
  a-roast.txtar: UNEARNED count_mismatch
  rows.txtar: BLOCKED open_findings [major/open blocker/open nit/open]
  rows-under-no-heading.txtar: EARNED_PASS [minor/open]
  observations.txtar: EARNED_PASS [minor/open]
  a-critical-row-in-its-history.txtar: EARNED_PASS
  rate-limited-above-a-clean-history.txtar: UNEARNED refused
  labels.txtar: BLOCKED open_findings [blocker/open nit/open blocker/open nit/open major/open]
  a-warning-with-no-thread.txtar: BLOCKED open_findings [major/open]
  no-credits.txtar: UNEARNED refused
  failed.txtar: UNEARNED errored
  cancelled.txtar: UNEARNED errored
  superseded.txtar: UNEARNED errored
  retrying.txtar: UNEARNED running
listings:
  a-column-for-the-severity.txtar: "cart/refund.go:9 Issue Details: The refund skips the tax."
  rows.txtar: "cart/total.go:42 thread: WARNING: Rounding happens twice. | cart/refund.go:9 Issue Details: The refund skips the tax. | cart/rates.go:3 Issue Details: Name the unit."
set_up:
  no-credits.txtar: "credits"
