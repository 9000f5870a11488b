verdicts:
  a-guide-with-its-history.comment.md: EARNED_PASS
  a-guide-with-no-hidden-link.comment.md: EARNED_PASS
  a-guide-in-a-review.review.md: UNEARNED unrecognized
  suggestions-newer-than-the-guide.txtar: UNEARNED stale [nit/open]
  a-suggestion-on-a-line.txtar: EARNED_PASS [minor/open]
  suggestions-with-no-guide.comment.md: absent
