package account

import (
	"cmp"
	"strings"
	"time"

	"adjudicate/adjudicator/internal/order"
	"adjudicate/schema"
)

// Access is what is known of a person's right to push.
type Access int

// The kinds of access.
const (
	Unknown Access = iota // cannot earn, and can block
	Lacking
	Granted
	// Lapsed is for one who cannot push today, and may have had access at the merge.
	Lapsed
)

// Listed is what a policy says of accounts.
type Listed struct {
	// Reviewers holds the bare logins of its reviewers.
	Reviewers map[string]bool
	// Trusted lists the logins, as written, that have a say whatever GitHub shows.
	Trusted []string
}

// Directory holds all that a snapshot and a policy show of each account.
type Directory struct {
	author               *Account
	trusted              map[Key]bool
	canPush, association map[Key]Access
	// bots holds the bare logins that some text shows to be a bot's.
	bots map[string]bool
	// byID holds one account for each numeric id, so that it stays one under a new login.
	byID map[int64]*Account
}

// NewDirectory looks at every text of a snapshot, also at those written after a merge.
func NewDirectory(snapshot *schema.Snapshot, bots Bots, listed Listed) *Directory {
	d := &Directory{
		author: bots.Identify(snapshot.PullRequest.Author), trusted: map[Key]bool{},
		canPush: map[Key]Access{}, association: map[Key]Access{}, bots: map[string]bool{}, byID: map[int64]*Account{},
	}
	texts := textsOf(snapshot, bots)
	for _, t := range texts {
		d.addAccount(t.writer, listed)
	}
	for _, t := range texts {
		d.addAssociation(t)
		d.addCanPush(t)
	}
	for _, login := range listed.Trusted {
		if !d.MeansBot(login) {
			d.trusted[Key(BareLogin(login))] = true
		}
	}
	if snapshot.PullRequest.State == schema.StateMerged {
		d.addMerge(snapshot, bots)
	}
	return d
}

// addMerge goes by what held at the merge. Whoever merged had write access. And GitHub reports can_push as of
// today, so it says nothing of one who was asked to review and may have left since.
func (d *Directory) addMerge(snapshot *schema.Snapshot, bots Bots) {
	pr := &snapshot.PullRequest
	if merger := bots.Identify(pr.MergedBy); !merger.IsDeleted() && !d.IsBot(merger) {
		d.trusted[d.Key(merger, "")] = true
	}
	if snapshot.FetchedAt.Sub(pr.MergedAt) <= 24*time.Hour {
		return
	}
	for _, event := range snapshot.Events {
		if event.Type != schema.EventReviewRequested || event.At.After(pr.MergedAt) {
			continue
		}
		if key := d.Key(bots.Identify(event.Reviewer), ""); d.canPush[key] == Lacking {
			d.canPush[key] = Lapsed
		}
	}
}

// text is what a review, a comment or a thread comment shows of its writer.
type text struct {
	id          string
	writer      *Account
	association schema.Association
	canPush     *bool
}

func textsOf(snapshot *schema.Snapshot, bots Bots) []text {
	var texts []text
	add := func(id string, t *schema.Text, canPush *bool) {
		texts = append(texts, text{id, bots.Identify(t.Author), t.Association, canPush})
	}
	for i := range snapshot.Reviews {
		review := &snapshot.Reviews[i]
		add(review.ID, &review.Text, review.CanPush)
	}
	for i := range snapshot.Comments {
		comment := &snapshot.Comments[i]
		add(comment.ID, &comment.Text, comment.CanPush)
	}
	for _, thread := range snapshot.Threads {
		for i := range thread.Comments {
			comment := &thread.Comments[i]
			add(comment.ID, &comment.Text, comment.CanPush)
		}
	}
	return texts
}

// addAccount keeps, of the logins of one id, one that the policy names, and else the first in the alphabet.
func (d *Directory) addAccount(who *Account, listed Listed) {
	if who.IsBot() {
		d.bots[BareLogin(who.Login)] = true
	}
	if who.IsDeleted() || who.ID == 0 || who.BuiltIn != "" {
		return
	}
	isListed := func(a *Account) bool { return listed.Reviewers[BareLogin(a.Login)] }
	known := d.byID[who.ID]
	if known == nil || known.Login != who.Login && cmp.Or(order.FalseFirst(isListed(known), isListed(who)), cmp.Compare(who.Login, known.Login)) < 0 {
		d.byID[who.ID] = who
	}
}

func (d *Directory) addCanPush(t text) {
	if t.canPush == nil {
		return
	}
	key := d.Key(t.writer, t.id)
	if !*t.canPush {
		d.canPush[key] = Lacking
	} else if d.canPush[key] == Unknown {
		d.canPush[key] = Granted
	}
}

func (d *Directory) addAssociation(t text) {
	if t.writer.IsBot() {
		return
	}
	key := d.Key(t.writer, t.id)
	switch t.association {
	case schema.AssociationOwner, schema.AssociationMember, schema.AssociationCollaborator:
		d.association[key] = Granted
	case schema.AssociationContributor, schema.AssociationNone, "first_time_contributor", "first_timer", "mannequin":
		d.association[key] = max(d.association[key], Lacking)
	}
}

// Canonical gives the one form in which an account is looked up.
func (d *Directory) Canonical(who *Account) *Account {
	if who.IsDeleted() {
		return who
	}
	if known := d.byID[who.ID]; known != nil && known.IsBot() == who.IsBot() {
		return known
	}
	return who
}

// Key is equal for the texts of one account. It keeps deleted accounts apart, by the text that each one wrote.
func (d *Directory) Key(writer *Account, textID string) Key {
	if writer.IsDeleted() {
		return Key("deleted " + textID)
	}
	return d.Canonical(writer).Key()
}

// AccessOf says whether the writer of a text has write access.
func (d *Directory) AccessOf(writer *Account, textID string) Access {
	key := d.Key(writer, textID)
	if d.trusted[key] {
		return Granted
	}
	return cmp.Or(d.canPush[key], d.association[key])
}

// RestsOnAssociation reports whether write access is only inferred: a member of an organisation may have none.
func (d *Directory) RestsOnAssociation(writer *Account, textID string) bool {
	key := d.Key(writer, textID)
	return !d.trusted[key] && d.canPush[key] == Unknown && d.association[key] == Granted
}

// IsMaintainer reports whether an account is a person who is known to have write access.
func (d *Directory) IsMaintainer(who *Account) bool {
	return !d.IsBot(who) && !who.IsDeleted() && d.AccessOf(who, "") == Granted
}

// IsBot also knows a bot whose type this one source left out.
func (d *Directory) IsBot(who *Account) bool {
	return who.IsBot() || who != nil && who.Type == "" && d.bots[BareLogin(who.Login)]
}

// IsAuthor reports whether an account opened the pull request.
func (d *Directory) IsAuthor(who *Account) bool { return who.Is(d.author) }

// MayBeAuthor also holds for any person where the snapshot names no author.
func (d *Directory) MayBeAuthor(who *Account) bool {
	return d.IsAuthor(who) || d.author.IsDeleted() && !d.IsBot(who)
}

// MeansBot reports whether a login in the policy is a bot's, so that a person who takes the same name gains nothing.
func (d *Directory) MeansBot(login string) bool {
	return IsBotLogin(login) || !strings.HasPrefix(login, "@") && d.bots[BareLogin(login)]
}

// IsNamed reports whether an account is the one that a login in the policy names.
func (d *Directory) IsNamed(who *Account, login string) bool {
	switch {
	case login == "" || who.IsDeleted() || BareLogin(who.Login) != BareLogin(login):
		return false
	case d.MeansBot(login):
		return who.Type != schema.ActorUser
	case strings.HasPrefix(login, "@"): // it is written as a person's
		return !who.IsBot()
	}
	return true
}
