# Devin's findings and counts.
verdicts:
  by-their-dot.txtar: BLOCKED open_findings [major/open minor/open minor/open major/open]
  observations.txtar: EARNED_PASS
  more-found-than-posted.txtar: UNEARNED count_mismatch [minor/open]
  its-stamp.txtar: EARNED_PASS [major/fixed]
  the-agents-claim.txtar: BLOCKED open_findings [major/open]
  observations-are-counted.txtar: EARNED_PASS
listings:
  a-title-after-its-dot.txtar: "cart/total.go:42 thread: It panics"
caveats:
  a-title-after-its-dot.txtar: "It says: View in Devin Review to see 2 additional flags."
  observations-are-counted.txtar: "It left 2 observations that are no findings. The last: 📝 Info: two callers"
