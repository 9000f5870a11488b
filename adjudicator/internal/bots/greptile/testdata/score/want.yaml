verdicts:
  full.comment.md: EARNED_PASS
  four.comment.md: EARNED_PASS [minor/open]
  three-with-only-a-tag.comment.md: EARNED_PASS [minor/open]
  four-with-no-paragraph.comment.md: EARNED_PASS
  two.comment.md: BLOCKED negative_verdict [major/open]
  two-for-the-commit-before.comment.md: UNEARNED stale
  one-only-in-the-hidden-comment.comment.md: BLOCKED negative_verdict [major/open]
  two-beside-a-settled-finding.txtar: EARNED_PASS [major/resolved]
listings:
  four.comment.md: ":0 Confidence Score: The test never builds an empty cart."
