name: amazon-q
title: Amazon Q Developer
logins: [amazon-q-developer]
user_id: 208079219
app_id: 1220912
advisory: true
only_if_listed: true
added_later: true
config_files: [.amazonq/**]
check: Amazon Q Developer
finishes: A review with the footer `You can now have the agent implement changes`.
evidence: "Seen, from one project. Its verdict is free prose, and no words for quota or an error are known."
ask: /q review

# A clean review often says "critical" of what the change fixes, so only headings are read.
messages:
  - in: [review]
    at: last
    opens: you can now have the agent implement changes
    means: finished
    also:
      - at: anywhere
        as: [heading]
        quoted: false
        matches: ['^(?:\w+: )?(?:critical|blocking) issue', '\bmust[ -]fix', '\bblocking merge']
        means: negative_verdict
      - {at: last, raw: This PR contains more than \d+ files, means: caveat}

# Its headings are a model's own words, and declare nothing.
free_headings: [review]
badges: [{raw: &stop '^:stop_sign:'}]

threads:
  - {raw: *stop, severity: major}
  - {from: label}
thread_title: '^:\w+: (.+)'

advice:
  - cause: stale
    set_up: A push starts no review by Amazon Q, so ask for one after the last push.
