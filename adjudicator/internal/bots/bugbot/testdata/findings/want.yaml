# Bugbot's findings and counts.
verdicts:
  by-severity.txtar: BLOCKED open_findings [blocker/open minor/open nit/open major/open]
  entries-of-an-old-review.review.md: EARNED_PASS [minor/open minor/open]
  more-found-than-posted.review.md: UNEARNED count_mismatch
  more-found-than-this-run-posted.txtar: UNEARNED count_mismatch [nit/open]
  more-unresolved-than-all-rounds-posted.txtar: UNEARNED count_mismatch [nit/open]
  a-total-that-includes-a-settled-finding.txtar: EARNED_PASS [nit/resolved nit/open]
