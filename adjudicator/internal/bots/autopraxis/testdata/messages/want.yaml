# Autopraxis verdicts.
verdicts:
  approve.txtar: EARNED_PASS
  approve-with-nits.txtar: EARNED_PASS
  block.txtar: BLOCKED negative_verdict [major/open]
  request-changes-see-below.txtar: BLOCKED negative_verdict [major/open]
  needs-info.txtar: UNEARNED inconclusive
  approve-once-it-is-tested.txtar: UNEARNED unrecognized
  approve-approve-with-nits-request-changes-block-needs-info.txtar: UNEARNED unrecognized
  bold-keys-and-headings.txtar: EARNED_PASS
  a-status-only-under-delivery.txtar: UNEARNED unrecognized
  the-marker-at-the-end-of-a-line.txtar: EARNED_PASS
  no-marker.txtar: absent
  a-quoted-marker.txtar: absent
  a-marker-in-code.txtar: absent
  another-head.txtar: UNEARNED stale
  another-repository.txtar: UNEARNED stale
  run-by-a-bot.review.md: EARNED_PASS
  run-by-the-author.txtar: UNEARNED no_access
  run-by-the-author-and-objecting.txtar: BLOCKED negative_verdict no_access [major/open]
  run-by-an-outsider.txtar: absent
  as-a-comment.txtar: absent
  its-name-in-the-open.review.md: absent
  a-longer-name.review.md: absent
  a-verdict-in-a-quote.review.md: UNEARNED unrecognized
