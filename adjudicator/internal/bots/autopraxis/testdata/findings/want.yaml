# Autopraxis findings.
verdicts:
  by-severity.txtar: BLOCKED open_findings [blocker/open nit/open major/open]
  the-templates-own-item.txtar: EARNED_PASS
  an-item-and-its-thread.txtar: EARNED_PASS [nit/open]
  an-item-and-a-thread-that-moved.txtar: EARNED_PASS [nit/open]
  threads-with-no-item.txtar: BLOCKED open_findings [minor/open major/open]
  a-review-and-the-same-text-as-a-comment.txtar: EARNED_PASS [nit/open]
  a-later-approval-settles-nothing.txtar: BLOCKED open_findings [major/open]
  settled.txtar: EARNED_PASS [major/fixed]
  settled-in-a-list.txtar: EARNED_PASS [major/fixed]
  settled-by-the-authors-own-run.txtar: BLOCKED open_findings no_access stale [major/open]
  settled-for-another-pull-request.txtar: BLOCKED open_findings stale [major/open]
  settled-in-a-comment.txtar: BLOCKED open_findings stale [major/open]
  unresolved-below-settled.txtar: BLOCKED open_findings [major/open]
  another-item-after-settled.txtar: BLOCKED open_findings [major/open]
  a-claim-under-the-templates-severity.review.md: BLOCKED open_findings [blocker/open]
