# Seer's check and threads, and the rest of Sentry's integration.
any_spelling: true
verdicts:
  passed.txtar: EARNED_PASS
  neutral-with-threads.txtar: BLOCKED open_findings [blocker/open major/open minor/open nit/open]
  neutral-with-a-lesser-thread.txtar: EARNED_PASS [nit/open]
  neutral-alone.txtar: UNEARNED green_only
  neutral-with-an-older-thread.txtar: UNEARNED green_only [nit/open]
  failure.txtar: UNEARNED errored
  cancelled.txtar: UNEARNED errored
  timed-out.txtar: UNEARNED errored
  running.txtar: UNEARNED running
  its-stamp.txtar: EARNED_PASS [major/fixed]
  its-hidden-comment-ends-a-line.txtar: BLOCKED open_findings [major/open]
  the-rest-of-sentry.txtar: absent
  under-its-other-login.txtar: BLOCKED open_findings [major/open]
listings:
  its-stamp.txtar: "cart/total.go:42 thread: Bug: The refund skips the tax."
