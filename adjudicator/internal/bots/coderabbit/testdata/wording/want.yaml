# Further wording.
verdicts:
  over-the-max-files-limit.txtar: UNEARNED refused
  review-canceled.txtar: UNEARNED errored
  review-failed.txtar: UNEARNED errored
  draft-pr-not-reviewed.txtar: UNEARNED skipped
  reviews-paused.txtar: UNEARNED skipped
  review-queued.txtar: UNEARNED running
  review-in-progress.txtar: UNEARNED running
  currently-processing-new-changes.txtar: UNEARNED running
  a-failure-in-another-language.comment.md: UNEARNED errored
  a-skip-in-another-language.comment.md: UNEARNED skipped
  a-pause-in-another-language.comment.md: UNEARNED skipped
  two-counts-under-the-completion-comment.txtar: absent
  a-critical-merge-risk.comment.md: BLOCKED negative_verdict [major/open]
  another-base.comment.md: UNEARNED skipped
  no-incremental-reviews.comment.md: UNEARNED skipped
  no-auto-reviews.comment.md: UNEARNED skipped
  nothing-to-review.comment.md: UNEARNED skipped
  a-small-open-source-repository.comment.md: UNEARNED skipped
set_up:
  another-base.comment.md: "base_branches"
  no-incremental-reviews.comment.md: "auto_incremental_review"
  no-auto-reviews.comment.md: "auto_review.enabled"
  nothing-to-review.comment.md: "exempt.paths"
  a-small-open-source-repository.comment.md: "under 10 stars"
