package main

import (
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// needsValue tells the flags for which an unset shell variable could end in a pass: with no policy, reviewer or
// ledger, on another repository or commit, or from the stale file that was not replaced. An empty date or
// --base only widens a search, and stays allowed.
func needsValue(flag *kong.Flag) bool {
	return slices.Contains([]string{"FILE", "DIR", "OLDER_FOLDER", "SHA"}, flag.PlaceHolder) || flag.Name == "expect" || flag.Name == "repo"
}

// refuseEmptyValues looks at a value as it was typed, because kong drops an empty item of a list.
func refuseEmptyValues(parser *kong.Kong) error {
	return kong.Visit(parser.Model, func(node kong.Visitable, next kong.Next) error {
		flag, isFlag := node.(*kong.Flag)
		if !isFlag || !needsValue(flag) {
			return next(nil)
		}
		mapper := flag.Mapper
		flag.Mapper = kong.MapperFunc(func(ctx *kong.DecodeContext, target reflect.Value) error {
			typed, isText := ctx.Scan.Peek().Value.(string)
			items := []string{typed}
			if flag.IsSlice() {
				items = strings.Split(typed, ",")
			}
			if isText && slices.ContainsFunc(items, func(item string) bool { return strings.TrimSpace(item) == "" }) {
				return errors.New("a value is empty, as an unset shell variable leaves it; give one, or leave the flag out")
			}
			return mapper.Decode(ctx, target)
		})
		return next(nil)
	})
}
