gh api --silent --hostname github.com repos/acme/shop/pulls/7/comments/200/replies -f body='/fixed 9e107d9d372bb6826bd81d3542a419d6c0ffee00 It'\''s done in one transaction.

Fixed in 9e107d9:

- [Close the file](https://github.com/acme/shop/pull/7#discussion_r200) at `stock/load.go:9` (major, from dev-b, id `a09178b0`)

<!-- adjudicate:ack id=a09178b0 revision=432d346f2d7e6da988c0201e7835a5fc36707123fd1eb00f2d150349c292569d -->'

gh pr comment 7 -R acme/shop --body '/fixed 9e107d9d372bb6826bd81d3542a419d6c0ffee00 It'\''s done in one transaction.

Fixed in 9e107d9:

- [Lock the stock row](https://github.com/acme/shop/pull/7#pullrequestreview-1) at `stock/reserve.go:40` (major, from coderabbit, id `76c69b49`)

<!-- adjudicate:ack id=76c69b49 revision=ce385fcbe0279455273d47392555cd1afaedf977881d81f42b1752bb56089e62 -->'

gh api --silent --hostname github.com graphql -f query='mutation($id: ID!) { addReaction(input: {subjectId: $id, content: THUMBS_UP}) { clientMutationId } }' -f id=PRR_kwDOAAAAAc4AAAAB

gh api --silent --hostname github.com repos/acme/shop/pulls/comments/200/reactions -f content=+1
