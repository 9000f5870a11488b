# CodeRabbit's notices say why there is no review.
any_spelling: true
verdicts:
  in-progress.comment.md: UNEARNED running
  in-progress-on-an-earlier-commit.comment.md: EARNED_PASS
  in-progress-again-after-a-review.comment.md: UNEARNED running
  rate-limit-exceeded.comment.md: UNEARNED refused
  a-limit-in-another-language.comment.md: UNEARNED refused
  too-many-files-as-a-limit.comment.md: UNEARNED refused
  too-many-files-as-a-skip.comment.md: UNEARNED refused
  a-draft.comment.md: UNEARNED skipped
  a-draft-in-newer-words.comment.md: UNEARNED skipped
  a-bots-pull-request.comment.md: UNEARNED skipped
  few-stars-under-an-unknown-kind.comment.md: UNEARNED skipped
  few-stars-bare.comment.md: UNEARNED skipped
  a-pause-that-names-the-head.comment.md: UNEARNED skipped
  a-pause-that-names-another-commit.comment.md: UNEARNED skipped
  a-pause-beside-a-review.comment.md: EARNED_PASS
  a-failure.comment.md: UNEARNED errored
  a-failure-after-a-review.comment.md: EARNED_PASS
  comments-that-were-lost.comment.md: UNEARNED errored
  comments-that-were-lost-then-a-review.txtar: EARNED_PASS
  tools-that-failed.comment.md: EARNED_PASS
  a-limit-whose-range-ends-at-the-head.comment.md: UNEARNED refused stale
  a-limit-beside-the-old-sentence.comment.md: UNEARNED refused
  a-limit-that-never-ends.comment.md: UNEARNED refused
  a-limit-in-a-bare-callout.comment.md: UNEARNED refused
  a-limit-under-a-bare-heading.comment.md: UNEARNED refused
  a-limit-on-an-earlier-commit.comment.md: UNEARNED silent
  a-limit-from-before-the-push.txtar: UNEARNED silent
  a-limit-that-lingers.comment.md: EARNED_PASS
  a-limit-posted-as-a-review.review.md: UNEARNED refused
  a-tip-that-mentions-a-notice.comment.md: EARNED_PASS
  a-walkthrough-that-mentions-a-notice.comment.md: EARNED_PASS
caveats:
  tools-that-failed-2.comment.md: "It says: Tools execution failed."
