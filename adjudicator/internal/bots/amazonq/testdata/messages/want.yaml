# Amazon Q's reviews and threads.
any_spelling: true
verdicts:
  clean-with-grave-words.review.md: EARNED_PASS
  no-footer.review.md: UNEARNED unrecognized
  at-the-opening.txtar: UNEARNED stale
  a-heading-critical.txtar: BLOCKED negative_verdict [major/open]
  a-heading-blocking.txtar: BLOCKED negative_verdict [major/open]
  a-heading-must-fix.txtar: BLOCKED negative_verdict [major/open]
  a-heading-blocking-merge.txtar: BLOCKED negative_verdict [major/open]
  a-heading-that-denies.review.md: EARNED_PASS
  threads.txtar: BLOCKED open_findings [major/open major/open]
  a-stop-sign-is-labelled.txtar: BLOCKED open_findings [major/open]
  many-files.review.md: EARNED_PASS
  only-its-check.txtar: UNEARNED green_only
listings:
  threads.txtar: "cart/total.go:42 thread: Logic Error: The refund skips the tax. | cart/total.go:42 thread: Name the unit."
caveats:
  many-files.review.md: "It says: :warning: This PR contains more than 30 files."
