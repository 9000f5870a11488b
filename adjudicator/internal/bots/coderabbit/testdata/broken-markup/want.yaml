# A findings own text cannot hide CodeRabbit's next one.
any_spelling: true
verdicts:
  a-fence-in-a-diff.review.md: BLOCKED open_findings [minor/open major/open]
  the-end-of-a-fence-in-a-diff.review.md: BLOCKED open_findings [minor/open major/open]
  a-fence-in-a-prompt.review.md: BLOCKED open_findings [minor/open major/open]
  a-fence-that-never-ends.review.md: BLOCKED open_findings [minor/open major/open]
  a-stray-fence.review.md: BLOCKED open_findings [minor/open major/open]
  a-block-that-never-ends.review.md: BLOCKED open_findings [minor/open major/open]
  stray-closing-tags.review.md: BLOCKED open_findings [minor/open major/open]
