# CodeRabbit's summary is a marker only for the commit that it read.
any_spelling: true
verdicts:
  coverage-of-the-head.comment.md: EARNED_PASS
  coverage-of-another-commit.comment.md: UNEARNED stale
  coverage-of-an-unknown-kind.comment.md: UNEARNED silent
  coverage-that-is-cut-off.comment.md: UNEARNED silent
  coverage-carried-forward.comment.md: UNEARNED stale
  coverage-carried-forward-then-a-clean-run.comment.md: EARNED_PASS
  the-clean-sentence-and-a-range.comment.md: EARNED_PASS
  a-range-of-seven-digits.comment.md: EARNED_PASS
  a-range-in-backticks.comment.md: EARNED_PASS
  a-range-to-another-commit.comment.md: UNEARNED stale
  the-range-at-the-bottom.comment.md: EARNED_PASS
  the-sentence-alone.comment.md: UNEARNED silent
  the-range-alone.comment.md: UNEARNED silent
  the-commit-of-the-assessment.comment.md: UNEARNED silent
  markers-that-the-walkthrough-repeats.comment.md: UNEARNED stale
  markers-in-a-fence.comment.md: UNEARNED silent
  markers-in-a-reply.comment.md: absent
  a-completion-comment-on-a-head-that-never-moved.txtar: EARNED_PASS
  a-completion-comment-after-a-push.comment.md: UNEARNED stale
  a-completion-comment-during-its-check.txtar: EARNED_PASS
  a-completion-comment-with-a-count-of-10.txtar: absent
  the-free-plan-by-its-note.comment.md: UNEARNED skipped
  the-free-plan-beside-an-old-clean-sentence.comment.md: UNEARNED skipped
  the-free-plan-by-its-configuration.comment.md: UNEARNED skipped
  a-review-that-mentions-quota.comment.md: EARNED_PASS
  a-clean-sentence-in-a-reply-to-a-command.comment.md: absent
