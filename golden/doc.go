// Package golden holds the files that pin the program's behaviour, and the tests over them.
//
//   - cases/ has invented pull requests. The x-case member of each holds its model-labelled
//     result, and where there is one, a public report of the same kind.
//   - output/ has the expected output of the commands. Rewrite it with make golden.
//   - v1/ has files as the first release stored them. They are never rewritten.
//   - v2/ does the same for version 2 of the snapshot, and the policy keys that came with it.
package golden
