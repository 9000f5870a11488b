# CodeRabbit's high merge risk is a verdict.
any_spelling: true
verdicts:
  in-italics.comment.md: BLOCKED negative_verdict [major/open]
  in-bold.comment.md: BLOCKED negative_verdict [major/open]
  as-a-summary.comment.md: BLOCKED negative_verdict [major/open]
  only-in-its-hidden-copy.comment.md: BLOCKED negative_verdict [major/open]
  moderate.comment.md: EARNED_PASS
  of-the-architecture.comment.md: EARNED_PASS
  of-an-earlier-commit.txtar: EARNED_PASS
  with-an-open-finding.txtar: BLOCKED negative_verdict [minor/open]
  with-its-findings-settled.txtar: EARNED_PASS [minor/resolved]
  with-only-an-earlier-finding-settled.txtar: BLOCKED negative_verdict [minor/resolved major/open]
