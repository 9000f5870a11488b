# Gitar's dashboard, with its check and its threads.
any_spelling: true
verdicts:
  a-verdict-with-only-resolved-entries.txtar: BLOCKED negative_verdict [minor/fixed major/open]
  reviewing-below-its-look-at-the-build.txtar: UNEARNED running
  fixed-and-then-raised-again.txtar: BLOCKED open_findings negative_verdict [major/fixed major/open]
  an-entry-outside-the-list.txtar: UNEARNED count_mismatch
  a-failed-build.txtar: EARNED_PASS
  approved-during-its-check.txtar: EARNED_PASS
  approved-just-after-its-check.txtar: EARNED_PASS
  approved-before-its-check.txtar: UNEARNED stale
  approved-under-a-neutral-check.txtar: UNEARNED green_only
  approved-with-no-check.txtar: EARNED_PASS
  approved-with-no-check-after-a-push.comment.md: UNEARNED stale
  only-its-check.txtar: UNEARNED green_only
  reviewing-above-the-old-verdict.txtar: UNEARNED running
  an-unknown-verdict.txtar: BLOCKED negative_verdict [major/open]
  a-verdict-that-only-opens-with-approved.txtar: BLOCKED negative_verdict [major/open]
  changes-requested.txtar: BLOCKED open_findings negative_verdict [major/open major/open]
  suggestions.txtar: EARNED_PASS [minor/open minor/open minor/open minor/open]
  an-entry-is-missing.txtar: UNEARNED count_mismatch [minor/open]
  resolved-and-cut-short.txtar: EARNED_PASS [major/fixed]
  resolved-in-other-code-pages.txtar: EARNED_PASS [minor/fixed minor/fixed minor/fixed]
  raised-again-after-the-dashboard.txtar: BLOCKED open_findings [major/open]
  a-thread-that-it-ticked.txtar: EARNED_PASS [major/fixed]
listings:
  changes-requested.txtar: "cart/total.go:42 thread: Bug: The refund skips the tax | cart/refund.go:9 dashboard: Bug: The token is logged"
