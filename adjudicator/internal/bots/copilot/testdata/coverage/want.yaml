# Copilot says what it left out.
any_spelling: true
verdicts:
  by-default-it-is-a-caveat.review.md: EARNED_PASS
  in-the-sentence.txtar: UNEARNED partial
  in-a-list.txtar: UNEARNED partial
  in-the-details.txtar: UNEARNED partial
  under-a-heading.txtar: UNEARNED partial
  the-same-words-in-the-overview.txtar: EARNED_PASS
  in-a-list-with-no-count.txtar: UNEARNED partial
