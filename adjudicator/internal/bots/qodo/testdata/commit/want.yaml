# Qodo's result is tied to a commit.
verdicts:
  by-its-footer.comment.md: EARNED_PASS
  under-its-other-login.txtar: EARNED_PASS
  by-the-last-footer-past-the-history.comment.md: EARNED_PASS
  not-by-other-commits-in-it.comment.md: UNEARNED stale
  not-by-a-footer-that-moved.txtar: UNEARNED stale
  by-an-update-notice.txtar: EARNED_PASS
  not-where-the-footer-disagrees.txtar: UNEARNED stale
  not-where-another-account-edited-the-result.txtar: UNEARNED edited_by_other
  an-update-notice-is-no-result.comment.md: absent
  by-a-head-that-never-moved.txtar: EARNED_PASS
  not-by-a-link-in-the-open.comment.md: UNEARNED stale
  not-by-a-footer-in-a-quote.comment.md: UNEARNED stale
  not-by-another-hidden-comment.comment.md: UNEARNED stale
  not-by-a-notice-from-before-the-result.txtar: UNEARNED stale
  by-a-notice-alone.txtar: EARNED_PASS
  not-without-its-heading.comment.md: absent
