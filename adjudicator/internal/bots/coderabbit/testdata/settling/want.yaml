# CodeRabbit settles its own findings.
any_spelling: true
verdicts:
  resolved-on-a-deleted-command.txtar: BLOCKED open_findings [major/author_resolved]
  in-a-commit.txtar: EARNED_PASS [major/fixed]
  in-a-range.txtar: EARNED_PASS [major/fixed]
  in-the-latest-update.txtar: EARNED_PASS [major/fixed]
  with-a-picture-for-the-tick.txtar: EARNED_PASS [major/fixed]
  confirmed.txtar: EARNED_PASS [major/fixed]
  prose.txtar: BLOCKED open_findings [major/open]
  a-checklist.txtar: BLOCKED open_findings [major/open]
  a-stamp-in-a-fence.txtar: BLOCKED open_findings [major/open]
  the-trailer-of-a-reply-on-the-finding.txtar: BLOCKED open_findings [major/open]
  the-tag-in-its-reply.txtar: EARNED_PASS [major/fixed]
  the-tag-at-the-end-of-a-line.txtar: EARNED_PASS [major/fixed]
  the-tag-quoted-in-its-reply.txtar: BLOCKED open_findings [major/open]
  the-tag-in-the-authors-reply.txtar: BLOCKED open_findings [major/open]
  withdrawn.txtar: EARNED_PASS [major/resolved]
  thanks-alone.txtar: BLOCKED open_findings [major/open]
