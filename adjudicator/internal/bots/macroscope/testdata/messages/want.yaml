# Macroscope's checks and threads.
any_spelling: true
verdicts:
  filtered-issues.txtar: EARNED_PASS [nit/open]
  clean.txtar: EARNED_PASS
  labels.txtar: BLOCKED open_findings [blocker/open major/open minor/open nit/open]
  one-finding-in-two-places.txtar: EARNED_PASS [minor/open]
  an-older-thread-is-not-counted.txtar: UNEARNED count_mismatch [minor/open]
  stamps.txtar: EARNED_PASS [major/fixed major/fixed]
  a-clean-run-settles-nothing.txtar: BLOCKED open_findings [major/open]
  unpaid.txtar: UNEARNED refused
  a-crash.txtar: UNEARNED errored
  no-code.txtar: UNEARNED skipped
  clean-with-nothing-read.txtar: UNEARNED skipped
  a-file-is-too-large.txtar: EARNED_PASS
  running.txtar: UNEARNED running
  its-other-checks.txtar: absent
  approvability.txtar: EARNED_PASS
listings:
  one-finding-in-two-places.txtar: "cart/total.go:42 thread: The refund skips the tax."
caveats:
  filtered-issues.txtar: "It says: Filtered Issues Details"
  a-file-is-too-large.txtar: "It says: | cart/rates.go | Code objects exceed size limit |"
set_up:
  unpaid.txtar: "bill"
places:
  filtered-issues.txtar: "cart/total.go:42 Name the unit."
