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
