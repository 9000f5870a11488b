package account

// Crowd rules an account out of many at once, where asking [Account.Is] of each would take too long.
type Crowd map[trait]bool

// trait is one of the three things that two actors of one account can share.
type trait struct {
	id             int64
	login, builtIn string
}

// Add takes in accounts, which may be nil.
func (c Crowd) Add(accounts ...*Account) {
	for _, a := range accounts {
		if a != nil {
			c[trait{id: a.ID}], c[trait{login: BareLogin(a.Login)}], c[trait{builtIn: a.BuiltIn}] = true, true, true
		}
	}
	delete(c, trait{})
}

// MayHold is false only where no account that was added is this one.
func (c Crowd) MayHold(a *Account) bool {
	return a != nil && (c[trait{id: a.ID}] || c[trait{login: BareLogin(a.Login)}] || c[trait{builtIn: a.BuiltIn}])
}
