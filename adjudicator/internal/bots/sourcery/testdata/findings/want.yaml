# Sourcery's findings and counts.
verdicts:
  by-their-word.txtar: BLOCKED open_findings [major/open minor/open minor/open major/open]
  by-their-older-label.txtar: BLOCKED open_findings [major/open minor/open minor/open nit/open]
  addressed.txtar: EARNED_PASS [major/fixed]
  a-security-bullet-and-its-thread.txtar: BLOCKED open_findings [major/open minor/open minor/open]
  a-security-bullet-with-no-thread.txtar: BLOCKED open_findings [minor/open major/open minor/open]
  feedback.review.md: EARNED_PASS [minor/open minor/open]
  older-feedback.review.md: EARNED_PASS [minor/open]
  more-found-than-posted.txtar: UNEARNED count_mismatch [minor/open minor/open]
  issues-announced-and-gone.review.md: UNEARNED count_mismatch
  feedback-announced-and-gone.review.md: UNEARNED count_mismatch
listings:
  titles-without-their-labels.txtar: "cart/total.go:42 thread: Name the coupon | cart/total.go:43 thread: It panics."
