# PR-Agent's guide is tied to a commit.
verdicts:
  by-its-state.comment.md: EARNED_PASS
  by-its-state-before-its-update-line.comment.md: UNEARNED stale
  by-the-last-of-two-states.comment.md: UNEARNED stale
  not-by-a-broken-state.comment.md: UNEARNED stale
  by-its-update-line.comment.md: EARNED_PASS
  under-a-heading-of-the-teams-own.comment.md: EARNED_PASS
  not-by-the-commit-that-it-starts-from.comment.md: UNEARNED stale
  by-the-newest-update-notice.txtar: EARNED_PASS
  not-by-another-accounts-notice.txtar: UNEARNED stale
  a-notice-is-no-guide.comment.md: absent
  by-its-checks-text.txtar: EARNED_PASS
  by-a-job-that-passed-around-it.txtar: EARNED_PASS
  by-a-head-that-never-moved.txtar: EARNED_PASS
  not-where-none-of-its-checks-passed.txtar: UNEARNED skipped stale
  a-standalone-review-beside-its-guide.txtar: EARNED_PASS
  a-standalone-review-with-no-guide.comment.md: absent
  a-standalone-review-from-the-policys-login.txtar: EARNED_PASS
  not-by-a-notice-from-before-the-guide.txtar: UNEARNED stale
  not-by-a-notice-that-the-author-edited.txtar: UNEARNED edited_by_other stale
  not-by-another-message-that-links-the-head.txtar: UNEARNED stale
