# Further wording.
verdicts:
  this-account-has-reached-its-credit-limit.comment.md: UNEARNED refused
  reviews-are-paused-for-this-repository.comment.md: UNEARNED refused
  this-pull-request-is-over-the-file-change-limit.comment.md: UNEARNED refused
  only-the-hidden-summary-comment.review.md: EARNED_PASS
  only-the-hidden-score.review.md: EARNED_PASS
  only-the-summary-heading.review.md: EARNED_PASS
  ignored-files.comment.md: UNEARNED skipped
  an-excluded-branch.comment.md: UNEARNED skipped
  only-the-score-in-bold.review.md: EARNED_PASS [minor/open]
set_up:
  ignored-files.comment.md: "ignorePatterns"
  an-excluded-branch.comment.md: "includeBranches"
