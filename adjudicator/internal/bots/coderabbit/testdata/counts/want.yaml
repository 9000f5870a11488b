# CodeRabbit's counts are checked.
any_spelling: true
verdicts:
  fewer-threads.txtar: UNEARNED count_mismatch [minor/open]
  more-threads.txtar: EARNED_PASS [minor/open]
  a-thread-of-another-round.txtar: UNEARNED count_mismatch [minor/open]
  nitpicks-do-not-make-up-for-threads.review.md: UNEARNED count_mismatch [nit/open]
  a-section.review.md: UNEARNED count_mismatch [nit/open]
  a-file-group.review.md: UNEARNED count_mismatch [nit/open]
  a-flat-section.review.md: UNEARNED count_mismatch
  an-unknown-section.review.md: UNEARNED count_mismatch
  an-unknown-section-in-bold.review.md: UNEARNED count_mismatch
  its-context.review.md: EARNED_PASS
  a-continued-review.txtar: EARNED_PASS [minor/open]
  a-continued-review-after-an-approval.txtar: EARNED_PASS [minor/open]
  a-continued-review-of-an-earlier-commit.txtar: UNEARNED stale [minor/open]
  both-batches.txtar: EARNED_PASS [minor/open]
  a-missing-batch.review.md: UNEARNED count_mismatch
