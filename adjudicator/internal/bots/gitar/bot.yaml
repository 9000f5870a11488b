name: gitar
title: Gitar
logins: [gitar-bot]
user_id: 159877585
app_id: 827041
added_later: true
config_files: [.gitar/**]
check: Gitar
finishes: A verdict in its dashboard comment, written since its passing check on the head began.
evidence: "Seen, from one project. What its emoji mean is an inference, and no words for quota or an error are known."
ask: Gitar review
commands: [gitar review]

messages:
  # The verdict of the last run stays below this line.
  - {in: [comment], within: 2, opens: reviewing your code, means: running}
  - in: [comment]
    at: anywhere
    as: [summary]
    raw: &verdict '^[^<]*<b>Code Review</b>\s*<kbd>'
    means: finished
    also:
      - at: anywhere
        as: [summary]
        quoted: false
        raw: *verdict
        without: [{at: anywhere, as: [summary], quoted: false, raw: '^[^<]*<b>Code Review</b>\s*<kbd>[^\w<]*Approved(?: with suggestions)?\s*</kbd>'}]
        means: negative_verdict

# The word after the emoji is a category. The last three of each row are the emoji in the code pages 437, 850 and 1252.
pieces:
  list:
    - {as: [summary], raw: *verdict, means: nothing}
  fixed:
    - {raw: ["^✅", "^Γ£à", "^Ô£à", "^âœ…"], means: nothing}
threads:
  - {raw: ["^💡", "^≡ƒÆí", "^\u00adƒÆí", "^ðŸ’¡"], severity: minor}
  - {severity: major}
badges: [{raw: '^(?:⚠️|ÔÜá´©Å|🚨|💡) <b>[\w /-]+:</b>'}]

# It explains a failed build there, which is no review of the code.
plain_sections: [{opens: ci failed}]
