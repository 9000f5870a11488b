# Augment's two layouts, its notice and its threads.
any_spelling: true
verdicts:
  a-thread-below-its-banner.txtar: EARNED_PASS [nit/open]
  clean.review.md: EARNED_PASS
  clean-with-a-baseline.review.md: EARNED_PASS
  its-line-names-an-older-commit.review.md: UNEARNED stale
  its-status-names-an-older-commit.review.md: UNEARNED stale
  only-its-status-names-a-commit.review.md: UNEARNED stale
  a-suggestion-is-missing.review.md: UNEARNED count_mismatch
  ten-are-missing.review.md: UNEARNED count_mismatch
  a-result-in-a-comment.txtar: absent
  labels.txtar: BLOCKED open_findings [major/open minor/open nit/open major/open]
  too-large.comment.md: UNEARNED refused
  too-large-in-other-words.comment.md: UNEARNED refused
places:
  a-thread-below-its-banner.txtar: "cart/total.go:42 Name the unit."
