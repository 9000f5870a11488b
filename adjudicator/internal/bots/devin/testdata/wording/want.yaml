# Further wording.
verdicts:
  threads-with-no-review.txtar: BLOCKED open_findings [major/open major/open minor/open]
  a-badge-on-an-unknown-review.review.md: UNEARNED unrecognized
  an-ended-trial.comment.md: UNEARNED refused
  no-credits.comment.md: UNEARNED refused
  findings-only-on-its-site.review.md: UNEARNED count_mismatch
  analysing-under-a-green-status.txtar: UNEARNED running
  other-dots-and-marks.txtar: EARNED_PASS [minor/open minor/open]
