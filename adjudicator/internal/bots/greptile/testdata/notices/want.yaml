# Greptile's notices.
verdicts:
  paused.review.md: UNEARNED refused
  a-credit-limit.review.md: UNEARNED refused
  an-ended-trial.comment.md: UNEARNED refused
  too-many-files.comment.md: UNEARNED refused
  a-label-named-like-a-limit.comment.md: UNEARNED skipped
  an-excluded-author.comment.md: UNEARNED skipped
  an-error.comment.md: UNEARNED errored
  an-answer-about-the-code.comment.md: absent
  a-summary-about-credits.comment.md: EARNED_PASS
  a-red-check-with-no-credits.txtar: UNEARNED refused
  a-failed-check-about-credits-in-the-code.txtar: BLOCKED check_failed refused
  a-failed-check-out-of-credits.txtar: UNEARNED refused
  a-failed-check-after-the-trial.txtar: UNEARNED refused
  a-trial-in-other-words.review.md: UNEARNED refused
