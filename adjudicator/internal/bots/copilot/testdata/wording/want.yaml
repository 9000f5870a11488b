# Further wording.
verdicts:
  was-not-able.review.md: UNEARNED skipped
  could-not.review.md: UNEARNED errored
  no-reason.review.md: UNEARNED errored
