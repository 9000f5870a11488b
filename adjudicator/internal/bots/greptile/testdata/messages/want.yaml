# Greptile's markers.
verdicts:
  a-new-section-below-its-list.comment.md: UNEARNED count_mismatch [minor/open]
  a-footer-with-no-link.comment.md: EARNED_PASS
  a-subject-that-names-the-head.comment.md: UNEARNED stale
  a-subject-that-names-the-head-with-no-commit-in-the-target.comment.md: UNEARNED stale
  no-commit.comment.md: UNEARNED stale
  no-commit-during-its-check.txtar: EARNED_PASS
  its-block-in-the-description.txtar: EARNED_PASS
  a-block-that-the-author-wrote.txtar: UNEARNED edited_by_other
  the-authors-footer-after-its-block.txtar: UNEARNED stale
  a-tally.review.md: EARNED_PASS
  a-tally-below-a-list.review.md: EARNED_PASS [minor/open]
  an-empty-review-with-threads.txtar: EARNED_PASS [minor/open]
  another-review.review.md: UNEARNED unrecognized
  its-check.txtar: EARNED_PASS
  its-check-with-no-file.txtar: UNEARNED green_only
  its-check-neutral.txtar: UNEARNED green_only
  its-check-red.txtar: BLOCKED check_failed
  an-approval.txtar: UNEARNED green_only
  a-tally-in-a-comment.txtar: absent
  a-footer-in-a-quote.comment.md: absent
  a-tally-in-a-check-that-did-not-review.txtar: UNEARNED green_only
  another-review-with-threads.txtar: BLOCKED open_findings unrecognized [major/open]
