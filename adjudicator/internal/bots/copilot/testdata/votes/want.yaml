verdicts:
  at-the-place-of-its-thread.txtar: EARNED_PASS [blocker/resolved]
  on-another-line.txtar: BLOCKED open_findings [minor/resolved blocker/open]
  on-that-line-of-another-file.txtar: BLOCKED open_findings [minor/resolved blocker/open]
  in-the-words-of-its-title.txtar: EARNED_PASS [blocker/resolved]
  in-the-words-of-its-thread.txtar: EARNED_PASS [blocker/resolved]
  in-other-words.txtar: BLOCKED open_findings [minor/resolved blocker/open]
  with-no-file.txtar: BLOCKED open_findings [minor/resolved blocker/open]
  two-at-the-place-of-one-thread.txtar: BLOCKED open_findings [minor/resolved blocker/open]
  a-suppressed-comment-with-a-bare-count.review.md: BLOCKED open_findings [blocker/open]
  with-the-one-word-of-a-short-title.txtar: BLOCKED open_findings [minor/resolved blocker/open]
places:
  a-suppressed-comment-with-a-bare-count.review.md: "cart/total.go:9 Critical (1): It overflows."
