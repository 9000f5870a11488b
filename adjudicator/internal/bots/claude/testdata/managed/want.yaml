# Claude's managed review.
verdicts:
  headings-in-its-reasoning.txtar: EARNED_PASS
  clean.txtar: EARNED_PASS
  a-severity-line-that-is-not-last.txtar: UNEARNED green_only
  a-severity-line-with-no-counts.txtar: UNEARNED green_only
  a-kept-result.txtar: UNEARNED stale
  not-repeated.txtar: UNEARNED stale
  queued.txtar: UNEARNED running
  declined-for-size.txtar: UNEARNED refused
  declined-otherwise.txtar: UNEARNED skipped
  not-run.txtar: UNEARNED skipped
  failed.txtar: UNEARNED errored
  timed-out.txtar: UNEARNED errored
  a-spend-limit.review.md: UNEARNED refused
  manual-reviews.review.md: UNEARNED skipped
  a-fork.review.md: UNEARNED skipped
  prose-beside-its-check.txtar: UNEARNED green_only
  rows.txtar: BLOCKED open_findings [major/open nit/open nit/open]
  a-dot-is-a-label-only-above-its-folded-reasoning.txtar: BLOCKED open_findings [nit/open major/open]
  more-important-findings-than-rows.txtar: UNEARNED count_mismatch
  a-count-that-includes-an-earlier-round.txtar: EARNED_PASS [major/resolved]
  withheld-nits.txtar: EARNED_PASS
  a-severity-line-in-the-open.txtar: UNEARNED green_only
  counts-under-no-name.txtar: UNEARNED green_only
  a-severity-line-above-a-fence.txtar: UNEARNED green_only
  a-severity-line-cut-short.txtar: UNEARNED green_only
caveats:
  withheld-nits.txtar: "It says: 2 nits found and not posted"
