# Further wording.
verdicts:
  a-word-on-the-trial.review.md: UNEARNED silent
  the-review-budget-is-used-up.comment.md: UNEARNED refused
  the-weekly-rate-limit-has-been-hit.comment.md: UNEARNED refused
  the-daily-rate-limit-has-been-hit.comment.md: UNEARNED refused
  you-have-hit-your-rate-limit.comment.md: UNEARNED refused
  rate-limit-reached.comment.md: UNEARNED refused
  this-pull-request-is-too-large-to-review.comment.md: UNEARNED refused
  sorry-a-rate-limit-is-in-the-way.comment.md: UNEARNED refused
  sorry-the-budget-is-used-up.comment.md: UNEARNED refused
  sourcery-didnt-review-this-pull-request-as-it-is.comment.md: UNEARNED refused
  a-level-and-a-dash.txtar: EARNED_PASS [nit/open]
