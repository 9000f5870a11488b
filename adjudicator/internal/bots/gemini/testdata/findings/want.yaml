# Gemini's findings.
verdicts:
  threads.txtar: BLOCKED open_findings [blocker/open major/open nit/open major/open]
  folded-entries.review.md: BLOCKED open_findings [major/open minor/open minor/open]
  a-counted-block-inside-an-entry.review.md: EARNED_PASS [nit/open]
listings:
  a-folded-entry.review.md: "cart/total.go:4 comments that it could not post: Check it."
