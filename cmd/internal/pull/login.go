package pull

import "strings"

// LoginKey is equal for every spelling of a login. Not every source knows that an account is a bot.
func LoginKey(login string) string { return strings.TrimSuffix(strings.ToLower(login), "[bot]") }
