# DeepSource's comment, statuses and threads.
any_spelling: true
verdicts:
  passed.comment.md: EARNED_PASS
  a-range-that-starts-at-the-head.comment.md: UNEARNED stale
  no-range.txtar: UNEARNED stale
  no-heading.comment.md: absent
  an-analyzer-failed.comment.md: BLOCKED negative_verdict [major/open]
  an-analyzer-failed-on-an-older-commit.comment.md: UNEARNED stale
  one-status-is-pending.txtar: UNEARNED running
  one-status-failed.txtar: BLOCKED check_failed
  only-statuses.txtar: UNEARNED green_only
  labels.txtar: BLOCKED open_findings [blocker/open major/open minor/open]
  a-title.txtar: EARNED_PASS [minor/open]
listings:
  an-analyzer-failed.comment.md: ":0 verdict: Secrets: status_failed.svg"
  a-title.txtar: "cart/total.go:42 thread: Unchecked error"
