# Codex's messages are known by how they open.
any_spelling: true
verdicts:
  clean.comment.md: EARNED_PASS
  clean-on-one-line.comment.md: EARNED_PASS
  clean-with-no-commit-after-a-push.comment.md: UNEARNED stale
  clean-quoted.comment.md: absent
  clean-in-a-tasks-report.comment.md: absent
  a-reviews-heading-on-a-comment.comment.md: absent
  a-reviews-heading-above-a-limit.review.md: UNEARNED refused
  a-review-in-unknown-words.review.md: UNEARNED unrecognized
  a-security-review.review.md: UNEARNED silent
  a-clean-security-review.comment.md: UNEARNED silent
  your-limit.comment.md: UNEARNED refused
  a-limit.comment.md: UNEARNED refused
  your-security-limit.comment.md: UNEARNED silent
  the-payers-security-limit.comment.md: UNEARNED silent
  an-error.comment.md: UNEARNED errored
  no-environment.comment.md: UNEARNED skipped
  no-account-in-a-thread.txtar: UNEARNED stale [minor/open]
  a-review-with-no-line-for-its-commit.txtar: EARNED_PASS [minor/open]
  a-review.txtar: EARNED_PASS [minor/open]
  a-review-whose-threads-are-gone.review.md: UNEARNED count_mismatch
  a-clean-sentence-that-goes-on.comment.md: absent
