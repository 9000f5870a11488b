# CodeScene's reviews, check and threads.
any_spelling: true
verdicts:
  passed-with-a-thread.txtar: EARNED_PASS [minor/open]
  failed-after-an-approval.txtar: BLOCKED negative_verdict [major/open]
  failed-with-a-thread-and-a-red-check.txtar: BLOCKED negative_verdict check_failed [minor/open]
  no-hidden-line.review.md: UNEARNED unrecognized
  only-its-check.txtar: UNEARNED green_only
listings:
  passed-with-a-thread.txtar: "cart/total.go:42 thread: ❌ New issue: Complex Method"
  failed-after-an-approval.txtar: ":0 verdict: Gates Failed Enforce advisory code health rules"
