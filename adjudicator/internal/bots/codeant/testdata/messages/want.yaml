# CodeAnt's status comment, notices, threads and nitpicks.
any_spelling: true
verdicts:
  done-on-the-head.comment.md: EARNED_PASS
  done-on-an-older-commit.comment.md: UNEARNED stale
  begun-on-the-head.comment.md: UNEARNED running stale
  a-second-run-on-the-head.comment.md: UNEARNED running
  an-abandoned-run-before-a-finished-one.comment.md: EARNED_PASS
  entries-cut-short.comment.md: UNEARNED unrecognized
  finished-in-one-line.txtar: EARNED_PASS
  an-increment-in-one-line.txtar: EARNED_PASS
  finished-after-a-push.txtar: UNEARNED stale
  running-again.txtar: UNEARNED running
  reviewing.comment.md: UNEARNED running
  running-an-increment.comment.md: UNEARNED running
  running-on-request.comment.md: UNEARNED running
  too-many-files.comment.md: UNEARNED refused
  no-seat-and-an-approval.txtar: UNEARNED refused
  only-an-approval.txtar: UNEARNED green_only
  remarks-in-reviews.txtar: EARNED_PASS
  only-its-risk.comment.md: absent
  labels.txtar: BLOCKED open_findings [major/open blocker/open major/open nit/open major/open]
  an-architects-remark.txtar: EARNED_PASS [minor/open]
  its-stamp.txtar: EARNED_PASS [major/fixed major/fixed]
  nitpicks.txtar: EARNED_PASS [nit/open nit/open]
  a-nitpick-is-missing.txtar: UNEARNED count_mismatch [nit/open]
  done-on-no-commit.txtar: UNEARNED silent
  done-in-other-words.comment.md: UNEARNED silent
  a-remark-ends-no-run.txtar: UNEARNED running
  a-line-with-no-commit-ends-no-run-on-the-head.txtar: UNEARNED running stale
listings:
  an-architects-remark.txtar: "cart/total.go:42 thread: The cart knows of tax."
  nitpicks.txtar: "cart/total.go:12 CodeAnt Nitpicks: The name hides the unit. | :0 CodeAnt Nitpicks: The comment is out of date."
set_up:
  too-many-files.comment.md: "limit of files"
  no-seat-and-an-approval.txtar: "subscription"
