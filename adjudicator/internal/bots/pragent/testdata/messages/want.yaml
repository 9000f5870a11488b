# PR-Agent's verdicts and notices.
verdicts:
  safe-to-merge.comment.md: EARNED_PASS
  changes-required.comment.md: BLOCKED negative_verdict [major/open]
  on-one-line-behind-a-garbled-tick.comment.md: BLOCKED negative_verdict [major/open]
  without-a-table.comment.md: BLOCKED negative_verdict [minor/open]
  which-a-resolved-finding-does-not-lift.comment.md: BLOCKED negative_verdict [minor/fixed major/open]
  which-lapses-with-its-threads.txtar: EARNED_PASS [major/resolved]
  with-caution.comment.md: UNEARNED inconclusive
  in-other-words.comment.md: UNEARNED inconclusive
  a-coverage-note.txtar: UNEARNED partial
  a-partial-run.txtar: UNEARNED partial
  excluded-files.txtar: UNEARNED partial
  an-incomplete-run-alone.txtar: EARNED_PASS
  preparing.comment.md: UNEARNED running
  generating.comment.md: UNEARNED running
  failed.comment.md: UNEARNED errored
  rate-limited.comment.md: UNEARNED refused
  skipped.comment.md: UNEARNED skipped
  a-failed-improve.comment.md: absent
  a-clean-improve.comment.md: absent
  a-running-job.txtar: UNEARNED running
  a-green-job.txtar: UNEARNED green_only
