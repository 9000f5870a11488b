# Further wording.
verdicts:
  only-its-state.comment.md: EARNED_PASS
  quota.comment.md: UNEARNED refused
  rate-limit.comment.md: UNEARNED refused
  rate-limit-code.comment.md: UNEARNED refused
  rate-limit-error.comment.md: UNEARNED refused
