name: deepsource
title: DeepSource
logins: [deepsource-io]
advisory: true
only_if_listed: true
added_later: true
config_files: [.deepsource.toml]
check: "DeepSource: *"
finishes: Its `DeepSource Code Review` comment, for the end of the range that it reviewed.
evidence: "Seen. The words of its statuses are reported, and the labels `critical` and `minor` are unconfirmed."
ask: "@deepsourcebot review"

messages:
  - in: [comment]
    within: 3
    opens: we reviewed changes in
    with: [{as: [heading], opens: deepsource code review}]
    means: finished
    commit: &range [{within: 3, matches: '^we reviewed changes in (?:[0-9a-f]+\.\.\.)?(?P<sha>[0-9a-f]*)'}]
    also:
      - {at: anywhere, raw: 'status_failed\.svg', means: negative_verdict, commit: *range}

# The severity is in no word, and the picture has no alternative text.
threads:
  - {at: start, within: 8, raw: &rated 'severity_indicator_(?P<severity>[a-z]+)\.svg'}
  - {from: label}
badges: [{raw: *rated}]
