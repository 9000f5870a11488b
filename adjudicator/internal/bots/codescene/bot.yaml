name: codescene
title: CodeScene
logins: [codescene-delta-analysis]
user_id: 61000666
app_id: 53921
advisory: true
only_if_listed: true
added_later: true
config_files: ["**/.codescene/**"]
check: CodeScene Code Health Review*
finishes: A review that says `Gates Passed` or `Gates Failed`.
evidence: "Seen, from one project. No words for quota, a skip or an error are known."

# A failing review lists the gates that passed too, so it comes first. The hidden line is a link definition.
messages:
  - in: [review]
    at: anywhere
    opens: &failed gates failed
    with: &own [{at: start, within: 3, raw: '^\[//\]: # \(cs-code-health\)'}]
    means: finished
    also:
      - {at: anywhere, quoted: false, opens: *failed, quote_next: 1, means: negative_verdict}
  - {in: [review], at: anywhere, opens: gates passed, with: *own, means: finished}

# It has no severities: the team's gates decide what blocks.
unlabelled: minor
no_title: '^cs-code-health'
