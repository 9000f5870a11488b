# Gemini's markers and notices.
verdicts:
  a-review.review.md: EARNED_PASS
  a-review-below-a-callout.review.md: EARNED_PASS
  another-heading.review.md: UNEARNED unrecognized
  a-review-from-before-the-push.txtar: UNEARNED stale
  the-heading-in-a-comment.comment.md: absent
  the-daily-quota.comment.md: UNEARNED refused
  shut-down.review.md: UNEARNED refused
  file-types.comment.md: UNEARNED skipped
  only-a-summary.comment.md: UNEARNED skipped
  a-summary-and-a-review.txtar: EARNED_PASS
