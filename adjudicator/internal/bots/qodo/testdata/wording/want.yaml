# Further wording.
verdicts:
  older-badges.txtar: UNEARNED silent [minor/open nit/open nit/open]
