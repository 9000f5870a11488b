name: autopraxis
title: Autopraxis
evidence: Documented in its written contract. No live output is seen.
advisory: true
finishes: A review with its hidden marker for this pull request and head, and a known status under `Verdict`.
also_under: [claude, bugbot, devin]

pieces:
  # The status under Verdict, with hyphens between its words. One that objects counts with a
  # remark after it, and one that approves must stand alone.
  status:
    - {matches: ['^request-changes(?:(?:-?[(—–:,;.]|--)[^|]*)?$', '^block(?:(?:-?[(—–:,;.]|--)[^|]*)?$'], means: negative_verdict}
    - {matches: '^needs-info(?:(?:-?[(—–:,;.]|--)[^|]*)?$', means: inconclusive}
    - {is: [approve, approve-with-nits], means: finished}

advice:
  - cause: no_access
    set_up: Run pr-review under a bot or another account, and give that login in the policy.
    next_step: Have someone with write access who is not the author run pr-review on the pull request's URL.
  - cause: inconclusive
    set_up: Link the context that it asks for in the description.
    next_step: Supply what the review asks for and run pr-review again, or have a person approve the head.
  - cause: silent
    set_up: Give pr-review the pull request's URL and an account with write access, and leave out report-only.
    next_step: Have someone who is not the author run pr-review on the pull request's URL.
