# Claude's action.
verdicts:
  the-clean-message.txtar: EARNED_PASS
  the-clean-message-with-no-job.comment.md: UNEARNED stale
  the-clean-message-as-a-review.review.md: EARNED_PASS
  the-clean-message-and-more.txtar: UNEARNED inconclusive
  finished.txtar: EARNED_PASS
  finished-with-prose.txtar: UNEARNED inconclusive
  finished-with-an-open-box.txtar: UNEARNED inconclusive
  finished-with-only-code.txtar: UNEARNED inconclusive
  finished-in-another-run.txtar: UNEARNED stale
  prose-with-no-header.txtar: UNEARNED inconclusive
  a-heading-alone.txtar: UNEARNED inconclusive
  prose-with-the-policys-marker.txtar: EARNED_PASS
  prose-with-the-marker-of-another-commit.txtar: UNEARNED inconclusive
  prose-with-no-job.comment.md: absent
  working.comment.md: UNEARNED running
  a-checklist-with-no-header.txtar: UNEARNED running
  an-error.comment.md: UNEARNED errored
  threads-during-its-job.txtar: BLOCKED open_findings [major/open]
  a-thread-on-an-earlier-commit-during-its-job.txtar: UNEARNED green_only [nit/open]
  the-clean-message-in-a-quote.txtar: UNEARNED inconclusive
  only-a-quote-of-the-clean-message.review.md: UNEARNED unrecognized
  the-clean-message-and-code.txtar: UNEARNED inconclusive
  finished-with-a-capital-tick.txtar: EARNED_PASS
  an-empty-comment-during-its-job.txtar: UNEARNED green_only
  a-marker-of-the-policy-with-no-commit.txtar: EARNED_PASS
