# cubic's markers and notices.
verdicts:
  no-issues.review.md: EARNED_PASS
  for-another-commit.review.md: UNEARNED stale
  an-older-body-with-a-usage-warning.review.md: EARNED_PASS
  another-form.review.md: UNEARNED unrecognized
  an-approval.txtar: UNEARNED green_only
  started.comment.md: UNEARNED running
  started-and-ended-with-no-review.txtar: UNEARNED green_only
  the-line-limit.txtar: UNEARNED refused
  skipped-for-size.txtar: UNEARNED refused
  no-seat.txtar: UNEARNED skipped
  all-addressed-in-fewer-words.review.md: EARNED_PASS
  all-addressed-above-a-block-with-a-badge.review.md: UNEARNED count_mismatch
