# Further wording.
verdicts:
  a-result-far-below-other-lines.review.md: EARNED_PASS
  this-pull-request-requires-human-review.review.md: UNEARNED silent
  youre-at-about-91-of-the-monthly-reviewed-line-l.review.md: UNEARNED silent
  this-workspace-has-used-its-allowed-lines-of-cod.comment.md: UNEARNED refused
  this-workspace-has-used-its-full-reviewed-line-c.comment.md: UNEARNED refused
  this-repository-is-over-the-public-fair-use-limi.comment.md: UNEARNED refused
caveats:
  a-result-far-below-other-lines.review.md: "It says: Not reviewed: 2 large files"
