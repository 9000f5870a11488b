package account

import (
	"testing"

	"adjudicate/schema"
)

func TestACrowdKnowsEachFormOfAnAccountThatItHolds(t *testing.T) {
	crowd := Crowd{}
	crowd.Add(nil, &Account{Actor: schema.Actor{Login: "dev-a", ID: 1}}, &Account{Actor: schema.Actor{Login: "helper"}, BuiltIn: "copilot"})
	for account, want := range map[Account]bool{
		{Actor: schema.Actor{Login: "renamed", ID: 1}}:            true,
		{Actor: schema.Actor{Login: "Dev-A"}}:                     true,
		{Actor: schema.Actor{Login: "alias"}, BuiltIn: "copilot"}: true,
		{Actor: schema.Actor{Login: "dev-b"}}:                     false,
	} {
		if crowd.MayHold(&account) != want {
			t.Errorf("%+v: want %t", account, want)
		}
	}
}
