# PR-Agent is known by its form.
verdicts:
  from-a-maintainer.txtar: EARNED_PASS
  under-qodos-login.txtar: EARNED_PASS
  from-the-author.txtar: UNEARNED no_access
  from-an-outsider.txtar: absent
  quoted.txtar: absent
  in-a-fence.txtar: absent
  a-persons-own-words.txtar: absent
  a-persons-suggestion.txtar: absent
  another-workflows-text.comment.md: absent
  from-another-login-than-the-policys.txtar: UNEARNED no_access
  a-suggestion-with-no-importance.txtar: absent
  a-suggestion-beside-its-table.txtar: UNEARNED silent [minor/open]
  a-suggestion-beside-its-guide.txtar: UNEARNED stale [minor/open]
  a-suggestion-beside-the-guide-of-another-login.txtar: UNEARNED stale
  a-suggestion-from-the-login-in-the-policy.txtar: UNEARNED silent [minor/open]
