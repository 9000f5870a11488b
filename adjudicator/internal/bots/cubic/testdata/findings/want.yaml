# cubic's findings and counts.
verdicts:
  by-priority.txtar: BLOCKED open_findings [blocker/open major/open minor/open nit/open]
  an-entry-and-its-thread-in-other-words.txtar: EARNED_PASS [minor/open]
  two-entries-at-the-place-of-one-thread.txtar: BLOCKED open_findings [minor/open major/open]
  more-found-than-posted.txtar: UNEARNED count_mismatch [minor/open]
  an-existing-issue-with-no-earlier-round.review.md: UNEARNED count_mismatch
  an-entry-that-repeats-a-thread-which-moved.txtar: EARNED_PASS [minor/open nit/open]
  a-repeated-entry-is-no-new-issue.txtar: UNEARNED count_mismatch [minor/open]
  all-addressed-is-about-that-review-alone.txtar: EARNED_PASS [minor/open major/fixed]
  a-stamped-thread.txtar: EARNED_PASS [major/fixed]
