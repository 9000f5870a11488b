# PR-Agent's findings count once.
verdicts:
  two-under-one-header.comment.md: EARNED_PASS [minor/open minor/open]
  two-in-the-same-words.comment.md: EARNED_PASS [minor/open minor/open]
  bare-entries.comment.md: EARNED_PASS [minor/open minor/open]
  security-beside-no-major-issues.comment.md: BLOCKED open_findings [major/open]
  an-entry-and-its-record.comment.md: EARNED_PASS [minor/open]
  an-entry-and-its-record-in-other-words.comment.md: EARNED_PASS [minor/open]
  a-record-that-outlives-its-entry.comment.md: EARNED_PASS [minor/open minor/open]
  a-resolved-entry-and-its-record.comment.md: EARNED_PASS [minor/fixed]
  a-thread-and-its-record.txtar: BLOCKED open_findings [major/open]
  a-thread-that-its-record-resolves.txtar: EARNED_PASS [major/fixed]
  a-thread-under-resolved-findings.txtar: EARNED_PASS [major/fixed]
  another-concern-resolved-under-its-header.txtar: BLOCKED open_findings [major/open minor/fixed]
  suggestions-without-the-earlier-ones.comment.md: UNEARNED silent [minor/open nit/open]
  a-suggestion-in-the-table-and-on-its-line.txtar: UNEARNED silent [minor/open nit/open]
  suggestions-on-lines.txtar: UNEARNED silent [nit/open minor/open]
listings:
  a-security-concern-and-a-focus-area.comment.md: ":0 Security concerns: Security concerns: Leak: The log holds unused codes. | cart/total.go:42 Recommended focus areas: Possible Issue: The total is rounded twice."
