name: codacy
title: Codacy
logins: [codacy-production]
user_id: 61871480
app_id: 56611
advisory: true
only_if_listed: true
added_later: true
config_files: [.codacy.yml, .codacy.yaml, .codacy/**]
check: Codacy Static Code Analysis
finishes: Its check, with a result for a title; a review headed `Pull Request Overview`; or a comment headed `Up to standards` or `Not up to standards`.
evidence: "Seen, from one project. The title of its passing check is reported."

messages:
  - {in: [check], matches: ['^your pull request is up to standards', '^\d+ new issues? \(\d+ max'], means: finished}
  - {in: [review], as: [heading], opens: pull request overview, means: finished}
  # A pull request can be up to standards with issues that are rated high.
  - in: [comment]
    as: [heading]
    opens: [up to standards, not up to standards]
    means: finished
    form: summary
    also:
      - {at: anywhere, as: [summary], opens: issues, matches: '\b[1-9]\d* (?:medium|minor)\b', means: caveat}
  - {says: first review requested successfully, means: nothing}

pieces:
  issues:
    - at: anywhere
      as: [summary]
      opens: issues
      means: nothing
      counts: [{name: critical and high issues, number: '(\d+) (?:critical|high)\b', add_up: true}]
  section:
    - matches: '^\d+ comments? outside of the diff'
      means: present
      form: outside
      counts: [{name: comments outside of the diff, number: '^(\d+)'}]
    - {opens: low confidence findings, means: nothing, form: doubtful}

# The first two are a model's remarks on the whole change. The last breaks down the counts in its title.
plain_sections:
  - {opens: [about this pr, test suggestions]}
  - {opens: issues, raw: 'Issues</strong>\s*<code>'}

threads:
  - {within: 2, raw: &rated '(?P<severity>HIGH|MEDIUM|LOW) RISK</sub>'}
  - {from: label}
badges: [{raw: *rated}]
no_title: '^\S* ?(?:high|medium|low) risk$'
