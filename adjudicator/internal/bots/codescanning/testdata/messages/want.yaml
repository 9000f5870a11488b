# The checks and threads of code scanning.
any_spelling: true
verdicts:
  no-new-alerts.txtar: EARNED_PASS
  a-thread-with-no-annotation.txtar: EARNED_PASS [minor/open]
  an-alert-is-missing.txtar: UNEARNED count_mismatch [minor/open]
  a-red-check.txtar: BLOCKED check_failed [minor/open]
  a-missing-configuration.txtar: UNEARNED skipped
  a-red-check-beside-a-skipped-tool.txtar: BLOCKED check_failed skipped [minor/open]
  another-tool.txtar: EARNED_PASS
  a-job-of-the-same-name.txtar: absent
listings:
  a-thread-with-no-annotation.txtar: "cart/total.go:42 thread: Unused variable"
