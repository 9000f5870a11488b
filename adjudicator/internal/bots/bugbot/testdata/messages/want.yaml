# Bugbot's markers and notices.
verdicts:
  more-places-below-a-bug.review.md: EARNED_PASS [minor/open]
  a-new-section-below-a-bug.review.md: UNEARNED count_mismatch [minor/open]
  a-clean-check.txtar: EARNED_PASS
  a-check-with-no-result.txtar: UNEARNED green_only
  a-running-check.txtar: UNEARNED running
  a-failed-run.txtar: UNEARNED errored
  a-cancelled-run.txtar: UNEARNED errored
  a-red-check.txtar: BLOCKED check_failed
  a-clean-sentence.review.md: EARNED_PASS
  a-footer-for-the-head.review.md: EARNED_PASS
  a-footer-for-another-commit.review.md: UNEARNED stale
  an-overwritten-review.txtar: BLOCKED open_findings [major/open]
  a-usage-limit.comment.md: UNEARNED refused
  on-demand-usage.comment.md: UNEARNED refused
  too-large.review.md: UNEARNED refused
