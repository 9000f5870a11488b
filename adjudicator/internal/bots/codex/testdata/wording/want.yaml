# Further wording.
verdicts:
  youve-reached-your-codex-usage-limits.comment.md: UNEARNED refused
  something-went-wrong-try-again-later.comment.md: UNEARNED errored
  a-limit-on-both-reviews.comment.md: UNEARNED refused
