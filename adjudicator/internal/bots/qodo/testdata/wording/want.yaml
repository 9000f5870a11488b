# Further wording.
verdicts:
  a-compliance-guide.review.md: UNEARNED unrecognized
  older-badges.txtar: UNEARNED silent [minor/open nit/open nit/open]
