# Safe to run twice: it skips each comment that you have posted already.
(
set -e
me=$(gh api --hostname github.com graphql -f query='{ viewer { login } }' --jq .data.viewer.login)
mine=".[] | select(.user.login == \"$me\") | .body"
comments=$(gh api --hostname github.com repos/acme/shop/issues/7/comments --paginate --jq "$mine")
replies=$(gh api --hostname github.com repos/acme/shop/pulls/7/comments --paginate --jq "$mine")
is_posted() {
  case "$comments$replies" in *"$1"*) echo 'Skipped a comment that you have posted already.' >&2 ;; *) return 1 ;; esac
}

body='/fixed 9e107d9d372bb6826bd81d3542a419d6c0ffee00 It'\''s done in one transaction.

Fixed in 9e107d9:

- [Close the file](https://github.com/acme/shop/pull/7#discussion_r200) at `stock/load.go:9` (major, from dev-b, id `a09178b0`)

<!-- adjudicate:ack id=a09178b0 revision=432d346f2d7e6da988c0201e7835a5fc36707123fd1eb00f2d150349c292569d -->'
is_posted "$body" || gh api --hostname github.com repos/acme/shop/pulls/7/comments/200/replies --silent -f body="$body"

body='/fixed 9e107d9d372bb6826bd81d3542a419d6c0ffee00 It'\''s done in one transaction.

Fixed in 9e107d9:

- [Lock the stock row](https://github.com/acme/shop/pull/7#pullrequestreview-1) at `stock/reserve.go:40` (major, from coderabbit, id `76c69b49`)

<!-- adjudicate:ack id=76c69b49 revision=ce385fcbe0279455273d47392555cd1afaedf977881d81f42b1752bb56089e62 -->'
is_posted "$body" || gh pr comment 7 -R acme/shop --body "$body"

gh api --hostname github.com graphql --silent -f query='mutation($id: ID!) { addReaction(input: {subjectId: $id, content: THUMBS_UP}) { clientMutationId } }' -f id=PRR_kwDOAAAAAc4AAAAB

gh api --hostname github.com repos/acme/shop/pulls/comments/200/reactions --silent -f content=+1
)
