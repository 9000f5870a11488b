name: cubic
title: cubic
evidence: Seen for a review with findings. Its other results and its notices are reported or unconfirmed.
config_files: [cubic.yaml]
logins: [cubic-dev-ai]
user_id: 191113872
app_id: 1082092
check: cubic · AI code reviewer
finishes: A review with a result line, such as `No issues found` or `3 issues found`.
ask: "@cubic-dev-ai review"

messages:
  - in: [review]
    after: &summary cubic:review-summary:start
    within: 3
    quoted: true
    matches: &result ['^(?:no|\d+) (?:new )?issues? found', '^\d+ existing issues? remain', '^all reported issues (?:were )?addressed']
    means: finished
    commit:
      - {at: last, hidden: "cubic:review-post:", quoted: false, raw: '^cubic:review-post:(?:[^:]*:(?P<sha>[0-9a-fA-F]{7,})(?::|$))?'}
    counts:
      - {name: existing issues, number: '(\d+) existing issue'}
      - {name: issues, number: '(\d+) (?:new )?issues? found', among: review}
    also:
      - {at: anywhere, opens: not reviewed, means: caveat}
  - {after: *summary, within: 3, matches: *result, means: nothing}
  - {after: *summary, within: 3, says: i have started the ai code review, until_check_ends: true, means: running}
  - {says: [requires human review, of the monthly reviewed-line limit], means: nothing}
  - within: 3
    says: [ai review line limit reached, allowed lines of code, technical review maximum, full reviewed-line capacity, public fair-use]
    means: refused
  - {within: 3, says: ai review skipped, means: skipped}

advice:
  - cause: refused
    when: maximum
    set_up: Keep pull requests within its size limit.
    next_step: Split the pull request, so that each part is within its limit.
  - cause: refused
    set_up: Raise the cubic plan's monthly line limit.
  - cause: skipped
    when: seat
    set_up: Assign the author a cubic seat.
